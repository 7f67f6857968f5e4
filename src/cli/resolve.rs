//! Settles what the options left open, from the environment, the terminal and the program's name.
//!
//! A variable is read only where GNU ls reads it, and in the same order, because a bad one warns.

use super::Refused;
use super::option::match_word;
use super::parse::refuse;
use super::settings::{Settings, When};
use super::time_style;
use crate::config::{
    Columns, Config, DotFiles, Follow, Format, Grouping, Indicators, Layout, Names, Only, Order,
    Selection, SortKey, TimeField, TimeStyle,
};
use crate::diag::Diagnostics;
use crate::locale::Locale;
use crate::sys::engine;
use crate::sys::process::{self, nonempty_variable, variable};
use crate::sys::stream::Destination;
use crate::text::glob::Glob;
use crate::text::ls_colors::{LsColors, Unparsable};
use crate::text::quote::Style;
use crate::text::size::{Flaw, Scale};
use crate::text::theme::Theme;

/// The values of TERM for which GNU uses its built-in colours.
const COLOR_TERMINALS: &[u8] =
    b"xterm* *color* screen* tmux* linux rxvt* Eterm ansi con[0-9]*x[0-9]* cons25 console \
    cygwin *direct* dtterm gnome hurd jfbterm konsole kterm linux-c mlterm putty st terminator vt100 vt220";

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
    program: Program,
    destination: Destination,
    locale: &'a Locale,
    diagnostics: &'a Diagnostics<'a>,
}

pub fn resolve(
    mut settings: Settings,
    destination: Destination,
    locale: &Locale,
    diagnostics: &Diagnostics<'_>,
) -> Result<Config, Refused> {
    let program = match process::short_name() {
        b"ls" => Program::Ls,
        b"dir" => Program::Dir,
        b"vdir" => Program::Vdir,
        _ => Program::Lsr,
    };
    settings.tree |= settings.depth.is_some() && !settings.recursive;
    let mut resolver = Resolver {
        settings,
        program,
        destination,
        locale,
        diagnostics,
    };
    let (format, colored) = (resolver.format(), resolver.wants_color());
    let mut layout = resolver.layout(format, colored);
    let quoting = resolver.quoting();
    resolver.check_combinations(&layout)?;
    let columns = resolver.columns(format, colored)?;
    let names = resolver.names(&layout, quoting, colored);
    if names.colors.is_some() {
        layout.tab_size = 0;
    }
    let (selection, order, engine) = (
        resolver.selection(format),
        resolver.order(format),
        resolver.engine()?,
    );
    Ok(Config {
        operands: resolver.settings.operands,
        selection,
        order,
        layout,
        columns,
        names,
        engine,
        destination,
    })
}

impl Resolver<'_> {
    /// Whether a person is reading. `dir` and `vdir` behave the same either way.
    fn adapts_to_terminal(&self) -> bool {
        matches!(self.program, Program::Lsr | Program::Ls) && self.settings.is_terminal
    }

    fn format(&self) -> Format {
        let format = self.settings.format.unwrap_or(match self.program {
            Program::Vdir => Format::Long,
            Program::Dir => Format::Down,
            _ if self.settings.is_terminal => Format::Down,
            _ => Format::OnePerLine,
        });
        match format {
            _ if self.settings.json => Format::Json,
            Format::Down | Format::Across | Format::Commas if self.settings.tree => {
                Format::OnePerLine
            }
            _ => format,
        }
    }

    fn wants_color(&self) -> bool {
        let by_default = self.program == Program::Lsr || self.settings.color_columns;
        let automatic =
            || by_default && self.settings.is_terminal && nonempty_variable(c"NO_COLOR").is_none();
        !self.settings.json && self.settings.color.unwrap_or_else(automatic)
    }

    fn ignore_variable(&self, what: &str, value: &[u8]) {
        self.diagnostics.warn(&[
            b"ignoring invalid ",
            what.as_bytes(),
            b": ",
            &self.diagnostics.quote(value),
        ]);
    }

    fn layout(&mut self, format: Format, colored: bool) -> Layout {
        let fills_lines = matches!(format, Format::Down | Format::Across | Format::Commas);
        if self.settings.width.is_none() && (fills_lines || colored) {
            if let Destination::Terminal {
                columns: columns @ 1..,
            } = self.destination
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
            tree: settings.tree && !settings.json,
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

    fn check_combinations(&self, layout: &Layout) -> Result<(), Refused> {
        let settings = &self.settings;
        let conflicts = [
            (layout.dired && settings.zero, "--dired and --zero"),
            (
                settings.only_directories && settings.only_files,
                "--only-dirs and --only-files",
            ),
            (settings.json && settings.dired, "--json and --dired"),
            (settings.json && settings.zero, "--json and --zero"),
            (
                settings.json && settings.switches.header,
                "--json and --header",
            ),
            (settings.tree && settings.dired, "--tree and --dired"),
            (settings.tree && settings.zero, "--tree and --zero"),
        ];
        match conflicts.iter().find(|(given, _)| *given) {
            Some((_, pair)) => Err(refuse(
                self.diagnostics,
                &[pair.as_bytes(), b" are incompatible"],
            )),
            None => Ok(()),
        }
    }

    fn columns(&self, format: Format, colored: bool) -> Result<Columns, Refused> {
        let settings = &self.settings;
        let time_style = match settings.time_style.or_else(|| variable(c"TIME_STYLE")) {
            Some(value) if format == Format::Long => {
                time_style::parse(value, self.locale, self.diagnostics)?
            }
            _ => TimeStyle::Locale,
        };
        let (size_scale, block_scale) = settings
            .scale
            .map_or_else(|| self.scales_from_environment(), |both| (both, both));
        let theme = (colored && settings.color_columns).then(|| {
            let reject = &mut |entry: &[u8]| {
                self.ignore_variable("entry in environment variable LSR_COLORS", entry)
            };
            Theme::parse(variable(c"LSR_COLORS").unwrap_or_default(), reject)
        });
        let time = settings.time.unwrap_or(TimeField::Modification);
        Ok(Columns {
            switches: settings.switches,
            size_scale,
            block_scale,
            time,
            time_style,
            theme,
        })
    }

    /// The scales of sizes and of block counts.
    fn scales_from_environment(&self) -> (Scale, Scale) {
        let default = Scale::of(if variable(c"POSIXLY_CORRECT").is_some() {
            512
        } else {
            1024
        });
        let for_both = variable(c"LS_BLOCK_SIZE").or_else(|| variable(c"BLOCK_SIZE"));
        let scale = match for_both
            .or_else(|| variable(c"BLOCKSIZE"))
            .map(Scale::parse)
        {
            Some(Ok(scale) | Err(Flaw::Suffix(scale) | Flaw::TooLarge(scale))) => scale,
            Some(Err(Flaw::Invalid)) | None => default,
        };
        (
            for_both.map_or(Scale::of(1), |_| scale),
            if self.settings.kibibytes {
                Scale::of(1024)
            } else {
                scale
            },
        )
    }

    fn names(&self, layout: &Layout, quoting: Style, colored: bool) -> Names {
        let settings = &self.settings;
        let in_columns = matches!(layout.format, Format::Down | Format::Across) && layout.width > 0;
        let decorated = layout.format != Format::Json;
        let can_draw = |when| when == When::Always || self.locale.charset().is_utf8();
        Names {
            quoting,
            hide_controls: settings.hide_controls.unwrap_or(self.adapts_to_terminal()),
            align_quotes: quoting.quotes_only_some()
                && !layout.tree
                && (layout.format == Format::Long || in_columns),
            indicators: if decorated {
                settings.indicators
            } else {
                Indicators::None
            },
            colors: colored.then(|| self.colors()).flatten(),
            hyperlinks: decorated && settings.hyperlinks,
            icons: decorated
                && settings
                    .icons
                    .is_some_and(|when| settings.is_now(when) && can_draw(when)),
        }
    }

    fn colors(&self) -> Option<LsColors> {
        let is_known = |terminal| {
            COLOR_TERMINALS
                .split(|&byte| byte == b' ')
                .any(|known| Glob::new(known, true).matches(terminal, self.locale))
        };
        let has_color = || {
            nonempty_variable(c"COLORTERM").is_some()
                || nonempty_variable(c"TERM").is_some_and(is_known)
        };
        let value = nonempty_variable(c"LS_COLORS").or_else(|| has_color().then_some(b""))?;
        let complain = |Unparsable(key): &Unparsable| {
            if let Some(key) = key {
                self.diagnostics
                    .warn(&[b"unrecognized prefix: ", &self.diagnostics.quote(key)]);
            }
            self.diagnostics
                .warn(&[b"unparsable value for LS_COLORS environment variable"]);
        };
        LsColors::parse(value).inspect_err(complain).ok()
    }

    fn selection(&self, format: Format) -> Selection {
        let settings = &self.settings;
        let hidden = settings
            .hidden
            .iter()
            .filter(|_| settings.dot_files == DotFiles::Hidden);
        let compile =
            |pattern: &&'static [u8]| Glob::new(pattern, variable(c"POSIXLY_CORRECT").is_none());
        let describes_links = !settings.tree
            && (format == Format::Long || settings.indicators == Indicators::Classify);
        let recursive = settings.recursive || settings.tree;
        Selection {
            // Every branch of a tree would have `.` and `..`.
            dot_files: match settings.dot_files {
                DotFiles::All if settings.tree => DotFiles::AlmostAll,
                other => other,
            },
            ignored: settings.ignored.iter().chain(hidden).map(compile).collect(),
            git_ignore: settings.git_ignore,
            only: settings
                .only_directories
                .then_some(Only::Directories)
                .or(settings.only_files.then_some(Only::Files)),
            follow: settings.follow.unwrap_or(
                if describes_links || settings.directories_as_files {
                    Follow::Never
                } else {
                    Follow::OperandsToDirectories
                },
            ),
            depth: match settings.depth {
                _ if settings.directories_as_files => 0,
                Some(depth) => depth,
                None if recursive => usize::MAX,
                None => 1,
            },
            recursive,
        }
    }

    fn order(&self, format: Format) -> Order {
        let settings = &self.settings;
        let implied = if settings.time.is_some() && format != Format::Long {
            SortKey::Time
        } else {
            SortKey::Name
        };
        let key = settings.sort_key.unwrap_or(implied);
        Order {
            key,
            reversed: settings.reversed,
            directories_first: settings.grouping == Some(Grouping::First),
            directories_last: settings.grouping == Some(Grouping::Last),
        }
    }

    fn engine(&self) -> Result<engine::Choice, Refused> {
        match nonempty_variable(c"LSR_ENGINE") {
            None | Some(b"auto") => Ok(engine::Choice::Auto),
            Some(b"uring") => Ok(engine::Choice::Ring),
            Some(b"threads") => Ok(engine::Choice::Threads),
            Some(other) => {
                let quoted = self.diagnostics.quote(other);
                Err(refuse(
                    self.diagnostics,
                    &[b"LSR_ENGINE must be auto, uring or threads, not ", &quoted],
                ))
            }
        }
    }
}
