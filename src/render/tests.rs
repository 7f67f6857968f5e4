//! The formats, given rows that exist only in memory.

use rustix::io::Errno;

use super::fields;
use super::formats;
use super::printer::{Batch, Environment, Part, render_page};
use crate::config::{self, ChosenField, Columns, Config, Format, Layout, Names, TimeStyle, View};
use crate::diag::Diagnostics;
use crate::entry::{
    Details, Entry, FileType, Listing, Lookups, Mode, Owners, State, Sums, Timestamp,
};
use crate::facts::{Facts, TimeField};
use crate::gather::{Needs, Request};
use crate::locale::Locale;
use crate::row::{Label, Prefix, Row, Rows, Sequence, Subject};
use crate::select::Follow;
use crate::sys::engine::EngineChoice;
use crate::sys::stream::Destination;
use crate::text::quote::Style;
use crate::text::sequences::{Numbering, Spelling};
use crate::text::size::Scale;

const TEXT: &str = "";

/// `format` is the option that asks for it, and `fields` a list as for `--fields`.
fn config(format: &str, fields: &str) -> Config {
    let ids = fields.split(',').map(fields::id::find);
    let records = formats::asked_for_by(format);
    let needs = Needs::new(Facts::empty(), Follow::Never);
    Config {
        operands: Vec::new(),
        has_empty_input: false,
        view: View::default(),
        layout: Layout {
            format: Format::Long,
            records,
            tree: false,
            is_screen: records.is_none(),
            is_long_grid: false,
            truncates_cells: false,
            truncates_sequences: false,
            truncates_lines: false,
            width: 0,
            tab_size: 0,
            line_end: b'\n',
            dired: false,
        },
        columns: Columns {
            facts: ids.clone().map(|id| fields::get(id).needs).collect(),
            fields: ids
                .map(|id| ChosenField {
                    id,
                    is_explicit: true,
                })
                .collect(),
            has_total: false,
            counts_members: false,
            aligns_times: true,
            is_plain: format == "--csv",
            mutes_common_values: false,
            color_scale: Default::default(),
            owner_limit: None,
            owner_marker: b"",
            switches: Default::default(),
            size_scale: Scale::of(1),
            block_scale: Scale::of(1),
            usage_scale: Scale::of(1),
            measure: Default::default(),
            time: TimeField::Modification,
            time_style: TimeStyle::Locale,
            commit_time_style: TimeStyle::Locale,
            theme: None,
        },
        names: Names {
            quoting: Style::Literal,
            hide_controls: false,
            align_quotes: false,
            leaves_spaces_unquoted: false,
            indicators: config::Indicators::None,
            colors: None,
            hyperlinks: false,
            colors_by_category: false,
            mutes_ancestors: false,
            shows_targets: true,
            icons: false,
            icon_theme: Default::default(),
            icon_rules: Default::default(),
            absolute: None,
            protects_leading_dash: true,
        },
        git: Default::default(),
        gather: Request {
            listed: needs,
            unlisted: needs,
            has_late_marks: false,
            follow: Follow::Never,
            keeps_broken_links: false,
            skips_unmatched: false,
            time: TimeField::Modification,
            detects_loops: false,
            counts_blocks: false,
            searched_depth: 0,
            names_users: false,
            names_groups: false,
            path_sets: Vec::new(),
            has_only_names: false,
            engine: EngineChoice::Auto,
        },
        destination: Destination::Other,
        shows_progress: false,
        hints: Default::default(),
    }
}

/// Prints rows of the directory `top`, which takes 100 blocks. Only the last row may be
/// `Subject::Omitted`.
fn print(format: &str, fields: &str, rows: &[Row<'_>]) -> String {
    let (config, locale) = (config(format, fields), Locale::fixed(true));
    let diagnostics = Diagnostics::new(&locale);
    let omitted = rows
        .last()
        .filter(|row| matches!(row.subject, Subject::Omitted { .. }));
    let batch = Batch {
        listing: &Listing {
            path: b"top"[..].into(),
            ..Listing::default()
        },
        rows: Rows::Built(&rows[..rows.len() - usize::from(omitted.is_some())]),
        omitted: omitted.copied(),
        part: Part::Everything,
        whole: &Sums::of_directory(100),
        total_line: None,
        owners: &Owners::default(),
        threads: 1,
    };
    let environment = Environment {
        config: &config,
        locale: &locale,
        diagnostics: &diagnostics,
    };
    let mut printer = formats::printer(environment);
    render_page(&mut *printer, |printer| printer.rows(&batch));
    String::from_utf8(printer.output().buffer.clone()).unwrap()
}

fn entry(name: &'static str, kind: FileType, size: u64) -> &'static Entry<'static> {
    let details = Details {
        size,
        blocks: size / 512,
        ..Details::BLANK
    };
    Box::leak(Box::new(Entry {
        stat: Some(Box::leak(Box::new(details))),
        ..Entry::new(name.as_bytes(), Mode::of_type(kind))
    }))
}

fn file(name: &'static str, size: u64) -> Row<'static> {
    Row::of(entry(name, FileType::RegularFile, size))
}

#[track_caller]
fn assert_has(json: &str, keys: &[&str]) {
    assert_eq!(json.lines().count(), 1, "{json}");
    for key in keys {
        assert!(json.contains(key), "no {key} in {json}");
    }
}

#[test]
fn every_format_gives_a_file_its_label_and_its_share() {
    let prefix = Prefix {
        path: b"-below/",
        real_path: None,
    };
    let label = Label {
        prefix: Some(&prefix),
        name: b"a,b",
    };
    let rows = [Row {
        label,
        ..file("a,b", 25 * 512)
    }];
    assert_eq!(
        print(TEXT, "size,share,name", &rows),
        "12800  25% ./-below/a,b\n"
    );
    assert_eq!(
        print("--csv", "size,share,name", &rows),
        "12800,25,\"./-below/a,b\"\r\n"
    );
    assert_has(
        &print("--json", "name", &rows),
        &[
            r#"{"path":"top/-below/a,b","name":"-below/a,b","#,
            r#""size":12800,"#,
        ],
    );
}

#[test]
fn a_sequence_has_the_sum_of_its_members_and_nothing_in_which_they_differ() {
    let sequence = Sequence {
        members: &[*entry("f1", FileType::RegularFile, 0); 3],
        span: [1, 4],
        numbering: Numbering::PLAIN,
        spelling: Spelling::Padded(1),
        gaps: &[[3, 3]],
        missing: 1,
        brackets_length: "[1-2,4]".len(),
        suffix_length: 0,
        mixed: Facts::USER,
        empty: None,
        mode: Mode::of_type(FileType::RegularFile),
        target_mode: Mode::UNKNOWN,
        sums: Some(Sums {
            bytes: 21 << 60,
            ..Sums::default()
        }),
        main_time: Timestamp::UNKNOWN,
        times: [Timestamp::UNKNOWN; 4],
        lookups: Lookups::default(),
    };
    let rows = [Row::new(Subject::Sequence(&sequence), b"f[1-2,4]")];
    let fields = "user,size,count,missing";
    assert_eq!(
        print(TEXT, fields, &rows),
        "mixed 24211351596743786496 3 1 (1 missing)\n"
    );
    assert_eq!(
        print("--csv", fields, &rows),
        "mixed,24211351596743786496,3,1\r\n"
    );
    let sequence = r#""sequence":{"first":1,"last":4,"count":3,"missing":[[3,3]]}"#;
    assert_has(
        &print("--json", "name", &rows),
        &[r#""size":24211351596743786496,"#, r#""uid":null"#, sequence],
    );
}

#[test]
fn a_group_has_totals_and_no_path() {
    let sums = Sums {
        bytes: 700,
        blocks: 2,
        files: 3,
        ..Sums::default()
    };
    let rows = [Row {
        totals: Some(&sums),
        has_total_size: true,
        ..Row::new(Subject::Group, b".rs")
    }];
    assert_eq!(print(TEXT, "size,files,name", &rows), "700 3 .rs\n");
    assert_eq!(print("--csv", "size,files,name", &rows), "700,3,.rs\r\n");
    assert_eq!(
        print("--json", "name", &rows),
        "{\"name\":\".rs\",\"usage\":1024,\"files\":3,\"size\":700}\n"
    );
}

#[test]
fn a_deleted_file_has_only_a_name_and_a_type() {
    let deleted = Entry {
        state: State::Deleted,
        ..Entry::new(b"gone", Mode::of_type(FileType::RegularFile))
    };
    let rows = [Row::of(&deleted)];
    assert_eq!(print(TEXT, "size,type,name", &rows), " file gone\n");
    assert_eq!(print("--csv", "size,type,name", &rows), ",file,gone\r\n");
    assert_eq!(
        print("--json", "name", &rows),
        "{\"path\":\"top/gone\",\"name\":\"gone\",\"type\":\"file\"}\n"
    );
}

#[test]
fn omitted_rows_are_counted_for_a_person_and_are_no_record() {
    let rows = [
        file("kept", 5),
        Row::new(
            Subject::Omitted {
                count: 3,
                directories: None,
            },
            b"",
        ),
    ];
    assert_eq!(print(TEXT, "size,name", &rows), "5 kept\n  … 3 more\n");
    assert_eq!(print("--csv", "size,name", &rows), "5,kept\r\n");
    assert_has(&print("--json", "name", &rows), &["kept"]);
}

#[test]
fn a_partial_total_says_so() {
    let sums = Sums {
        bytes: 9,
        error: Some(Errno::ACCESS),
        ..Sums::default()
    };
    let directory = Row::of(entry("locked", FileType::Directory, 4096));
    let rows = [Row {
        totals: Some(&sums),
        has_total_size: true,
        ..directory
    }];
    assert_eq!(print(TEXT, "size", &rows), "≥9\n");
    assert_has(
        &print("--json", "name", &rows),
        &[r#""size":9,"#, r#""error":"Permission denied""#],
    );
}
