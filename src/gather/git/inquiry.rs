//! The commands that answer one question about one repository.

use super::command::{Command, Failure};
use super::queue::Queue;
use super::repository::Repository;
use super::settings::{Settings, is_false};
use super::statuses::Statuses;
use super::submodules;
use crate::text::path;

/// Git would trust the configuration of any submodule that it looked into.
const STATUS: &[u8] =
    b"status --porcelain=v2 -z --branch --no-ahead-behind --ignore-submodules=dirty";

/// Both paths are real paths.
pub struct Question {
    /// Where git starts to look for the repository.
    pub origin: Vec<u8>,
    /// Only what is here or below is of interest.
    pub limit: Vec<u8>,
    /// Whether `GIT_DIR` and its like apply.
    pub follows_variables: bool,
}

pub struct Answer {
    pub repository: Repository,
    pub statuses: Statuses,
}

pub struct Inquiry<'a> {
    pub question: &'a Question,
    pub queue: &'a Queue,
    /// How many repositories on this thread are waiting for this one, as their submodule.
    pub nesting: usize,
}

impl Answer {
    /// The path from the top, for a real path that is in the work tree.
    pub fn place<'p>(&self, real_path: &'p [u8]) -> Option<&'p [u8]> {
        let inside = path::below(&self.repository.top, real_path)?;
        let mut names = inside.split(|&byte| byte == b'/');
        (!names.any(|name| name == b".git")).then_some(inside)
    }
}

impl Inquiry<'_> {
    pub fn answer(&self) -> Result<Answer, Failure> {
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
            None => return Err(Failure::NothingToAsk),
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
        settings.disarm_filters(&mut command);
        let shows_untracked = !settings
            .get(b"status.showuntrackedfiles")
            .is_some_and(is_false);

        let mut statuses = self.status(&command, limit, shows_untracked)?;
        // Git sees a rename only if it is shown both ends.
        if !limit.is_empty() && statuses.may_hide_rename {
            statuses = self.status(&command, b"", shows_untracked)?;
        }
        if !submodules.is_empty() {
            let parent = submodules::Parent {
                top: &repository.top,
                settings: &settings,
                modules: &Settings::of_submodules(&command),
                shows_untracked,
            };
            parent.add_states(self, &submodules, &mut statuses);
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
    ) -> Result<Statuses, Failure> {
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
        Ok(Statuses::parse(&output, shows_untracked, hides_ignored))
    }
}
