//! Whether there is colour, and which of lsr's own decorations apply.

use std::ffi::CStr;

use super::{Program, Resolver};
use crate::cli::colors;
use crate::cli::words::When;
use crate::config::{ColorScale, Format};
use crate::diag::MOST_WARNINGS;
use crate::sys::process::{nonempty_variable, variable};
use crate::text::theme::{Role, Theme};

impl Resolver<'_> {
    pub(super) fn mutes_common_values(&self, format: Format) -> bool {
        self.settings.pretty
            && self.settings.is_terminal
            && format == Format::Long
            && !self.settings.dired
    }

    /// Whether a person reads the output. A program, or Emacs, needs whole names on their own
    /// lines.
    pub(super) fn is_for_person(&self) -> bool {
        let settings = &self.settings;
        settings.is_terminal && settings.records.is_none() && !settings.dired && !settings.zero
    }

    pub(super) fn truncates_lines(&self) -> bool {
        let settings = &self.settings;
        self.is_for_person()
            && settings
                .truncates_lines
                .unwrap_or(settings.fits || settings.usage)
    }

    /// Whether lsr's own colours or icons apply. A dumb terminal gets them only with `always`.
    pub(super) fn decorates(&self, when: When) -> bool {
        when == When::Always || (self.settings.is_now(when) && !colors::is_dumb_terminal())
    }

    fn asks_for_theme(&self) -> bool {
        let settings = &self.settings;
        settings.pretty
            || settings.sequences
            || settings.color_columns == Some(true)
            || settings
                .color_scale
                .is_some_and(|scale| scale.sizes || scale.ages)
    }

    pub(super) fn wants_color(&self) -> bool {
        match self.settings.color {
            _ if self.settings.records.is_some() => false,
            Some(when) => self.settings.is_now(when),
            None => {
                (self.program == Program::Lsr || self.asks_for_theme())
                    && self.decorates(When::Auto)
                    && nonempty_variable(c"NO_COLOR").is_none()
            }
        }
    }

    /// Returns a function that warns about the first few bad entries in one of lsr's own variables.
    pub(super) fn entry_warner(&self, variable: &'static CStr) -> impl FnMut(&[u8]) {
        let variable = variable.to_bytes();
        let mut count = 0;
        move |entry| {
            count += 1;
            if count <= MOST_WARNINGS {
                self.diagnostics.warn(&[
                    b"ignoring invalid entry in environment variable ",
                    variable,
                    b": ",
                    &self.diagnostics.quote_excerpt(entry),
                ]);
            } else if count == MOST_WARNINGS + 1 {
                self.diagnostics.warn(&[
                    b"ignoring more invalid entries in environment variable ",
                    variable,
                ]);
            }
        }
    }

    pub(super) fn theme(&self, colored: bool) -> Option<Theme> {
        let when = self.settings.color.unwrap_or(When::Auto);
        if !(colored && self.asks_for_theme() && self.decorates(when)) {
            return None;
        }
        let value = variable(c"LSR_COLORS").unwrap_or_default();
        let mut theme = Theme::parse(value, &mut self.entry_warner(c"LSR_COLORS"));
        if self.settings.color_columns != Some(true) {
            theme.make_columns_plain();
        }
        Some(theme)
    }

    pub(super) fn color_scale(
        &self,
        theme: Option<&Theme>,
        mutes_common_values: bool,
    ) -> ColorScale {
        let Some(theme) = theme else {
            return ColorScale::default();
        };
        let by_default = mutes_common_values && self.settings.color_columns == Some(true);
        let default = ColorScale {
            sizes: by_default && !theme.is_chosen(Role::Size),
            ages: by_default && !theme.is_chosen(Role::Date),
            is_relative: false,
        };
        ColorScale {
            is_relative: self.settings.spreads_color_scale,
            ..self.settings.color_scale.unwrap_or(default)
        }
    }
}
