//! The commands that answer one query about one repository.

use super::Request;
use super::command::{Command, Failure, literal};
use super::diff::{self, Lines};
use super::discovery::{check_access, has_dot_git};
use super::query::{Answer, Query};
use super::queue::Queue;
use super::report::Report;
use super::repository::Repository;
use super::settings::{Settings, is_false};
use super::status::Status;
use super::statuses::Statuses;
use super::{filtered, submodules};
use crate::bytes::path;
use crate::facts::Facts;

struct Runner<'a> {
    query: &'a Query,
    queue: &'a Queue,
    nesting: usize,
}

/// The [`Answerer`](super::queue::Answerer) that asks git.
pub fn answer(query: &Query, queue: &Queue, nesting: usize) -> Result<Answer, Failure> {
    let runner = Runner {
        query,
        queue,
        nesting,
    };
    runner.answer()
}

impl Runner<'_> {
    fn answer(&self) -> Result<Answer, Failure> {
        let query = self.query;
        let uses_git_environment = query.uses_git_environment;
        // If this shortcut fails, `Repository::find` below either succeeds or gives the true
        // reason.
        if !uses_git_environment
            && let Some(repository) = Repository::plain(&query.start_directory)
            && let Ok(answer) = self.ask(repository, true)
        {
            return Ok(answer);
        }
        // Git would take a `.git` that it cannot look into for none, and answer for another.
        if !uses_git_environment {
            has_dot_git(&query.start_directory).map_err(Failure::NotStarted)?;
        }
        let found = Repository::find(&query.start_directory, uses_git_environment);
        let is_skipped = match &found {
            Ok(repository) => repository.top != query.start_directory,
            Err(failure) => matches!(failure, Failure::NoWorkTree),
        };
        if is_skipped && !uses_git_environment {
            check_access(&query.start_directory)?;
        }
        self.ask(found?, false)
    }

    fn ask(&self, mut repository: Repository, is_plain: bool) -> Result<Answer, Failure> {
        repository.logical_top = self.queue.logical_paths.of(&repository.top);
        let limit = match path::below(&repository.top, &self.query.limit) {
            Some(limit) => limit,
            None if path::below(&self.query.limit, &repository.top).is_some() => b"",
            None => return Err(Failure::NoWorkTree),
        };
        let deepest = self
            .query
            .deepest
            .saturating_sub(path::count_components(&repository.top));
        if !self.queue.request.has(Facts::GIT) && self.query.deepest > 0 {
            return Ok(Answer::new(repository, limit.to_vec(), deepest));
        }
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
        let shows_untracked = self.queue.request.only_changes
            || self.query.wants_untracked
            || !settings
                .get(b"status.showuntrackedfiles")
                .is_some_and(is_false);

        let Request {
            selects_by_ignored,
            only_changes,
            ..
        } = self.queue.request;
        let base = self
            .query
            .revision
            .filter(|_| !self.query.is_nested || repository.top != self.query.start_directory)
            .map(|revision| diff::merge_base(&command, revision))
            .transpose()?;
        let mut report = Status {
            command: &command,
            limit,
            deepest,
            shows_untracked,
            wants_untracked: self.query.wants_untracked,
            selects_by_ignored,
            only_changes,
            counts_commits: self.queue.request.counts_commits,
        }
        .run()?;
        // A branch that tracks a local one has not been pushed anywhere.
        let remote_key = [b"branch.", &report.head.name[..], b".remote"].concat();
        if settings.get(&remote_key) == Some(b".") {
            report.head.forget_upstream();
        }
        if let Some(base) = &base {
            diff::compare_with(&command, base, &repository.top, &mut report)?;
        }
        let lines = self.count_lines(&command, &report, limit, base.as_deref());
        let warning = report.warning.take().or(report.exclude_warning.take());
        let mut statuses = Statuses::new(report, shows_untracked, limit, self.queue.request);
        filtered::mark(&command, &altered_filters, &repository.top, &mut statuses)?;
        if !submodules.is_empty() {
            let parent = submodules::Parent {
                query: self.query,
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
        if settings
            .get(b"core.ignorecase")
            .is_some_and(|value| !is_false(value))
        {
            statuses.ignore_case();
        }
        let mut answer = Answer::new(repository, limit.to_vec(), deepest);
        (answer.statuses, answer.lines) = (statuses, lines);
        answer.warning = warning;
        Ok(answer)
    }

    fn count_lines(
        &self,
        command: &Command,
        report: &Report,
        limit: &[u8],
        base: Option<&[u8]>,
    ) -> Result<Lines, Failure> {
        if !self.queue.request.has(Facts::DIFF)
            || self.query.deepest == 0
            || report.changes.is_empty()
        {
            return Ok(Lines::default());
        }
        // Git sees a rename only if it is shown both ends.
        let has_rename = report
            .changes
            .iter()
            .any(|change| change.renamed_from.is_some());
        let paths = literal(if has_rename { b"" } else { limit });
        diff::count_lines(
            command,
            base.or((!report.head.is_unborn).then_some(b"HEAD")),
            &paths,
        )
    }
}
