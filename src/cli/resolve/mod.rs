//! Settles what the options left open, from the environment, the terminal and the program's name.
//!
//! A variable is read only where GNU ls reads it, and in the same order, because a bad one warns.

mod columns;
mod display;
mod presets;
mod request;
mod view;

use rustix::process::getcwd;

use super::mistake::Mistake;
use super::settings::Settings;
use super::words::{When, match_word};
use super::{colors, conflicts, hints};
use crate::config::{
    Absolute, Columns, Config, Format, Indicators, Layout, Names, Pruning, SortKey, View,
};
use crate::diag::Diagnostics;
use crate::facts::Facts;
use crate::locale::{Domain, Locale};
use crate::render::fields::id;
use crate::select::coverage::Coverage;
use crate::sys::process::{self, nonempty_variable, variable};
use crate::sys::stream::Destination;
use crate::sys::{engine, errno};
use crate::text::icon_rules::IconRules;
use crate::text::quote::Style;

/// Whose defaults apply.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Program {
    Lsr,
    Ls,
    Dir,
    Vdir,
}

struct Resolver<'a> {
    settings: Settings,
    coverage: Option<&'static Coverage>,
    program: Program,
    destination: Destination,
    /// The screen that the display options lay out for. Under `--pretty=always` it is not the real
    /// output.
    screen: Destination,
    locale: &'a Locale,
    diagnostics: &'a Diagnostics<'a>,
}

pub fn resolve(
    mut settings: Settings,
    destination: Destination,
    screen: Destination,
    locale: &Locale,
    diagnostics: &Diagnostics<'_>,
) -> Result<Config, Mistake> {
    let program = match process::short_name() {
        b"ls" => Program::Ls,
        b"dir" => Program::Dir,
        b"vdir" => Program::Vdir,
        _ => Program::Lsr,
    };
    if settings.prints_paths {
        conflicts::check_paths(&settings)?;
        presets::reduce_to_paths(&mut settings);
    }
    settings.flat |= settings.finds_flat();
    settings.tree = settings.draws_tree();
    settings.switches.only_directories |= settings.directory_only && settings.tree;
    settings.directories_as_files |= settings.directory_only && !settings.tree;
    if settings.git_changed {
        settings.fields.add_usual(id::GIT);
    }
    if settings.switches.extended && settings.records.is_some() {
        for field in [id::ACL, id::DEFAULT_ACL, id::CAPABILITIES] {
            settings.fields.imply(field);
        }
    }
    if settings.sequences && settings.records.is_some() {
        settings.fields.imply(id::COUNT);
        settings.fields.imply(id::MISSING);
    }
    if settings.git_log {
        settings.fields.imply(id::COMMITTED);
        settings.fields.imply(id::SUBJECT);
    }
    if let Some(ranking) = settings.ranking {
        presets::add_ranking_defaults(&mut settings, ranking);
    }
    if let Some(key) = settings.by {
        presets::add_group_defaults(&mut settings, key);
    }
    if settings.usage {
        presets::add_usage_defaults(&mut settings);
    }
    if settings.pretty {
        presets::add_pretty_defaults(&mut settings);
    }
    conflicts::check_first_paths(&settings)?;
    settings.configure_tests()?;
    let hints = hints::after_listing(&settings);
    let mut resolver = Resolver {
        coverage: hints.levels.as_ref().map(|_| &*Box::leak(Box::default())),
        settings,
        program,
        destination,
        screen,
        locale,
        diagnostics,
    };
    let format = resolver.format();
    let colored = resolver.wants_color();
    let mut layout = resolver.layout(format, colored);
    let quoting = resolver.quoting();
    conflicts::check(&resolver.settings, diagnostics)?;
    let columns = resolver.columns(format, colored)?;
    layout.truncates_sequences =
        resolver.is_for_person() && resolver.settings.sequences && layout.width > 0;
    layout.truncates_cells = resolver.is_for_person() && columns.facts.intersects(Facts::COMMIT);
    let mut names = resolver.names(&layout, &columns, quoting, colored)?;
    if names.colors.is_some() {
        layout.tab_size = 0;
    }
    let view = resolver.view(format, &columns);
    names.mutes_ancestors =
        view.pruning == Pruning::UnmatchedAncestors && layout.tree && layout.is_screen;
    let wants = request::Wants {
        view: &view,
        layout: &layout,
        columns: &columns,
        names: &names,
        has_given_paths: resolver.settings.from_paths,
        has_only_names: resolver.settings.has_only_names,
    };
    if wants.has_only_names {
        wants.check_names_suffice(resolver.settings.kinds | resolver.settings.unwanted_kinds)?;
    }
    Ok(Config {
        gather: wants.request(resolver.engine()?),
        git: resolver.git_request(&view, &columns),
        shows_progress: resolver.shows_progress(&columns, &view),
        view,
        operands: resolver.settings.operands,
        has_empty_input: false,
        hints,
        layout,
        columns,
        names,
        destination,
    })
}

impl Resolver<'_> {
    /// Whether the defaults for a terminal apply. `dir` and `vdir` behave the same either way.
    fn adapts_to_terminal(&self) -> bool {
        matches!(self.program, Program::Lsr | Program::Ls) && self.settings.is_terminal
    }

    /// The format that the options or the program's name ask for, if any.
    fn asked_format(&self) -> Option<Format> {
        let settings = &self.settings;
        let edits_long = settings.edits_fields && !settings.view_has_columns();
        let chosen = settings.format.or(edits_long.then_some(Format::Long));
        chosen
            .or(settings.stored_format)
            .or((self.program == Program::Vdir).then_some(Format::Long))
    }

    fn format(&self) -> Format {
        let settings = &self.settings;
        let format = self.asked_format().unwrap_or(match self.program {
            _ if settings.flat => Format::OnePerLine,
            Program::Dir => Format::Down,
            _ if settings.is_terminal => Format::Down,
            _ => Format::OnePerLine,
        });
        let needs_table = settings.switches.header || settings.fields.needs_table();
        match format {
            _ if self.settings.records.is_some() => Format::OnePerLine,
            _ if settings.view_has_columns() && needs_table => Format::Long,
            Format::Down | Format::Across | Format::Commas
                if self.settings.tree || self.settings.switches.extended || self.settings.usage =>
            {
                Format::OnePerLine
            }
            _ => format,
        }
    }

    fn ignore_variable(&self, what: &str, value: &[u8]) {
        let template = ["ignoring invalid ", what, ": %s"].concat();
        let diagnostics = self.diagnostics;
        diagnostics.warn(&[&diagnostics.format(
            Domain::Coreutils,
            &template,
            &[&diagnostics.quote(value)],
        )]);
    }

    fn layout(&mut self, format: Format, colored: bool) -> Layout {
        let fills_lines = matches!(format, Format::Down | Format::Across | Format::Commas);
        let truncates_lines = self.truncates_lines();
        let Settings {
            grid,
            tree,
            switches,
            ..
        } = self.settings;
        let is_long_grid =
            grid && format == Format::Long && self.is_for_person() && !tree && !switches.extended;
        if self.settings.width.is_none()
            && (fills_lines
                || is_long_grid
                || (self.is_for_person() && self.settings.fields.is_set(id::SUBJECT))
                || (self.is_for_person() && self.settings.sequences)
                || colored
                || truncates_lines
                || self.mutes_common_values(format))
        {
            if let Destination::Terminal {
                columns: columns @ 1..,
                ..
            } = self.screen
            {
                self.settings.width = Some(columns.into());
            } else if let Some(value) = nonempty_variable(c"COLUMNS")
                && self.settings.set_width(value).is_err()
            {
                self.ignore_variable("width in environment variable COLUMNS", value);
            }
        }
        if fills_lines
            && self.settings.tab_size.is_none()
            && let Some(value) = variable(c"TABSIZE")
            && self.settings.set_tab_size(value).is_err()
        {
            self.ignore_variable("tab size in environment variable TABSIZE", value);
        }
        let settings = &self.settings;
        Layout {
            format,
            records: settings.records,
            truncates_cells: false,
            truncates_sequences: false,
            is_long_grid,
            truncates_lines,
            is_screen: settings.is_terminal && settings.records.is_none(),
            tree: settings.tree && settings.records.is_none(),
            width: settings.width.unwrap_or(80),
            tab_size: settings.tab_size.unwrap_or(8),
            line_end: if settings.zero { 0 } else { b'\n' },
            dired: settings.dired && format == Format::Long && !settings.hyperlinks,
        }
    }

    fn quoting(&self) -> Style {
        let from_environment = || {
            let value = variable(c"QUOTING_STYLE")?;
            let ignore =
                |_: &_| self.ignore_variable("value of environment variable QUOTING_STYLE", value);
            match_word(value, Style::NAMES)
                .inspect_err(ignore)
                .ok()
                .map(|index| Style::ALL[index])
        };
        self.settings
            .quoting
            .or_else(from_environment)
            .unwrap_or(match self.program {
                Program::Dir | Program::Vdir => Style::Escape,
                _ if self.settings.is_terminal => Style::ShellEscape,
                _ => Style::Literal,
            })
    }

    fn names(
        &self,
        layout: &Layout,
        columns: &Columns,
        quoting: Style,
        colored: bool,
    ) -> Result<Names, Mistake> {
        let settings = &self.settings;
        let in_columns = matches!(layout.format, Format::Down | Format::Across) && layout.width > 0;
        let decorated = layout.records.is_none();
        let can_draw = |when| when == When::Always || self.locale.charset().is_utf8();
        let icons = decorated
            && settings
                .icons
                .is_some_and(|when| self.decorates(when) && can_draw(when));
        let rules = icons
            .then(|| variable(c"LSR_ICONS"))
            .flatten()
            .unwrap_or_default();
        let has_explicit_quoting =
            settings.quoting.is_some() || variable(c"QUOTING_STYLE").is_some();
        let leaves_spaces_unquoted = icons
            && settings.pretty
            && self.is_for_person()
            && !has_explicit_quoting
            && quoting == Style::ShellEscape;
        Ok(Names {
            leaves_spaces_unquoted,
            quoting,
            hide_controls: settings.hide_controls.unwrap_or(self.adapts_to_terminal()),
            align_quotes: quoting.quotes_only_some()
                && !layout.tree
                && !leaves_spaces_unquoted
                && (layout.format == Format::Long || in_columns),
            indicators: if decorated {
                settings.indicators
            } else {
                Indicators::None
            },
            colors: colored
                .then(|| {
                    colors::of_names(
                        columns.theme.as_ref(),
                        settings.pretty,
                        self.locale,
                        self.diagnostics,
                    )
                })
                .flatten(),
            hyperlinks: decorated && settings.hyperlinks,
            mutes_ancestors: false,
            colors_by_category: settings.pretty,
            shows_targets: !settings.hides_targets,
            icons,
            icon_theme: settings.icon_theme,
            icon_rules: IconRules::parse(rules, &mut self.entry_warner(c"LSR_ICONS")),
            absolute: self.absolute()?,
            protects_leading_dash: !settings.is_gnu_listing() && settings.by.is_none(),
        })
    }

    fn absolute(&self) -> Result<Option<Absolute>, Mistake> {
        let Settings {
            absolute,
            resolves_paths,
            operands,
            reads_stdin,
            ..
        } = &self.settings;
        if !absolute || *resolves_paths {
            return Ok(absolute.then_some(Absolute::Resolved));
        }
        let are_absolute = !reads_stdin
            && !operands.is_empty()
            && operands.iter().all(|path| path.starts_with(b"/"));
        match getcwd(Vec::new()) {
            Ok(start) => Ok(Some(Absolute::From(start.into_bytes()))),
            Err(_) if are_absolute => Ok(Some(Absolute::From(Vec::new()))),
            Err(error) => Err(Mistake::plain(&[
                b"cannot find the working directory: ",
                &errno::wording(error),
            ])),
        }
    }

    fn shows_progress(&self, columns: &Columns, view: &View) -> bool {
        let settings = &self.settings;
        let uses_lsr_extension = view.selection.is_search
            || view.selection.computes_totals
            || settings.tree
            || settings.records.is_some()
            || settings.pretty
            || settings.prunes
            || settings.git_ignore
            || settings.git_changed
            || settings.switches.total_size
            || settings.flat
            || settings.summary
            || settings.cut.limit.is_some()
            || settings.sort.key == Some(SortKey::Git)
            || columns.facts.intersects(Facts::OF_GIT);
        uses_lsr_extension && !colors::is_dumb_terminal()
    }

    fn engine(&self) -> Result<engine::EngineChoice, Mistake> {
        match nonempty_variable(c"LSR_ENGINE") {
            None | Some(b"auto") => Ok(engine::EngineChoice::Auto),
            Some(b"uring") => Ok(engine::EngineChoice::Ring),
            Some(b"threads") => Ok(engine::EngineChoice::Threads),
            Some(other) => {
                let quoted = self.diagnostics.quote(other);
                Err(Mistake::plain(&[
                    b"LSR_ENGINE must be auto, uring or threads, not ",
                    &quoted,
                ]))
            }
        }
    }
}
