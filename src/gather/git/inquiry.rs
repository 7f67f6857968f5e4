//! The commands that answer one question about one repository.

use super::command::{Command, Failure};
use super::question::{Answer, Question};
use super::queue::Queue;
use super::report::Report;
use super::repository::Repository;
use super::settings::{Settings, is_false};
use super::statuses::Statuses;
use super::{doubts, submodules};
use crate::text::path;

/// Git would trust the configuration of any submodule that it looked into.
const STATUS: &[u8] =
    b"status --porcelain=v2 -z --branch --no-ahead-behind --ignore-submodules=dirty";

struct Inquiry<'a> {
    question: &'a Question,
    queue: &'a Queue,
    nesting: usize,
}

/// The [`Answerer`](super::queue::Answerer) that asks git.
pub fn answer(question: &Question, queue: &Queue, nesting: usize) -> Result<Answer, Failure> {
    let inquiry = Inquiry {
        question,
        queue,
        nesting,
    };
    inquiry.answer()
}

impl Inquiry<'_> {
    fn answer(&self) -> Result<Answer, Failure> {
        let question = self.question;
        let follows_variables = question.follows_variables;
        // If this fails, the long way either succeeds or finds the true reason.
        if !follows_variables
            && let Some(repository) = Repository::plain(&question.origin)
            && let Ok(answer) = self.ask(repository, true)
        {
            return Ok(answer);
        }
        self.ask(
            Repository::find(&question.origin, follows_variables)?,
            false,
        )
    }

    fn ask(&self, repository: Repository, is_plain: bool) -> Result<Answer, Failure> {
        let limit = match path::below(&repository.top, &self.question.limit) {
            Some(limit) => limit,
            None if path::below(&self.question.limit, &repository.top).is_some() => b"",
            None => return Err(Failure::NoWorkTree),
        };
        let mut command = repository.command();
        let submodules = if repository.may_have_submodules() {
            submodules::list(&command, limit)?
        } else {
            Vec::new()
        };
        let settings = if is_plain && submodules.is_empty() {
            Settings::default()
        } else {
            Settings::of_repository(&command)?
        };
        let altered_filters = settings.disarm_filters(&mut command);
        let shows_untracked = !settings
            .get(b"status.showuntrackedfiles")
            .is_some_and(is_false);

        let mut report = self.status(&command, limit, shows_untracked)?;
        // Git sees a rename only if it is shown both ends.
        if !limit.is_empty() && report.may_hide_rename() {
            report = self.status(&command, b"", shows_untracked)?;
        }
        let mut statuses = Statuses::new(report, shows_untracked, self.queue.hides_ignored);
        doubts::mark(&command, &altered_filters, &repository.top, &mut statuses)?;
        if !submodules.is_empty() {
            let parent = submodules::Parent {
                question: self.question,
                queue: self.queue,
                nesting: self.nesting,
                top: &repository.top,
                settings: &settings,
                modules: &Settings::of_submodules(&command)?,
                shows_untracked,
            };
            parent.add_states(&submodules, &mut statuses);
        }
        statuses.sum_up();
        Ok(Answer {
            repository,
            statuses,
        })
    }

    fn status(
        &self,
        command: &Command,
        limit: &[u8],
        shows_untracked: bool,
    ) -> Result<Report, Failure> {
        let hides_ignored = self.queue.hides_ignored;
        let more: &[u8] = if shows_untracked {
            b" --ignored=matching"
        } else if hides_ignored {
            // Git finds the ignored files only by looking for untracked ones.
            b" --ignored=matching --untracked-files=normal"
        } else {
            b""
        };
        let output = command.run_within(&[STATUS, more].concat(), limit)?;
        if !output.starts_with(b"# ") {
            return Err(Failure::senseless());
        }
        Ok(Report::parse(&output))
    }
}
