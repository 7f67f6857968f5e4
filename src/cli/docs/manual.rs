//! man/lsr.1: the prose of `manual.template`, with the options and the colour roles filled in.

use crate::cli::names::{self, Name};
use crate::cli::option::{Action, Opt, Topic};
use crate::cli::table;
use crate::cli::words::WHEN_WORDS;
use crate::cli::{aliases, help};
use crate::text::theme::{ROLES, RoleInfo};

const MORE_TOPICS: [(Topic, &str); 4] = [
    (Topic::Fields, "Short for a field"),
    (Topic::Looks, "Looks"),
    (Topic::Shells, "For scripts and shells"),
    (Topic::Spellings, "Spellings of eza, lsd and tree"),
];

pub fn page() -> String {
    let role = |role: &RoleInfo| {
        format!(
            ".TP\n.B {}\n{}",
            role.key.escape_ascii(),
            prose(role.meaning)
        )
    };
    include_str!("manual.template")
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@WHEN@", &alternatives(WHEN_WORDS))
        .replace("@OPTIONS@\n", &Topic::TITLES.map(subsection).concat())
        .replace("@MORE@\n", &MORE_TOPICS.map(subsection).concat())
        .replace(
            "@ALIASES@\n",
            &aliases::OPTIONS.iter().map(alias).collect::<String>(),
        )
        .replace(
            "@FIELDS@\n",
            &names::GROUPS.iter().map(fields).collect::<String>(),
        )
        .replace("@ROLES@\n", &ROLES.iter().map(role).collect::<String>())
}

fn subsection((topic, title): (Topic, &str)) -> String {
    let options = table::all().filter(|option| option.topic == topic);
    format!(
        ".SS {title}\n{}",
        options.map(paragraph).collect::<String>()
    )
}

fn alias(option: &Opt) -> String {
    assert!(!option.details.is_empty(), "{}", option.long);
    format!(".TP 28\n{}\n{}", signature(option), prose(option.details))
}

fn fields((title, names): &(&str, &[Name])) -> String {
    let row = |name: &Name| {
        let others = match name.synonyms {
            "" => String::new(),
            words => format!(" (also {})", words.replace(' ', ", ")),
        };
        format!(
            ".TP 14\n.B {}\n{}",
            name.word(),
            prose(&format!("{}{others}", name.meaning))
        )
    };
    format!(
        ".SS {title}\n.PD 0\n{}.PD\n",
        names.iter().map(row).collect::<String>()
    )
}

fn paragraph(option: &Opt) -> String {
    let (first, rest) = option.summary.split_at(1);
    let mut text = format!(".TP\n{}\n", signature(option));
    let stop = if rest.ends_with('.') { "" } else { "." };
    text += &prose(&format!("{}{rest}{stop}", first.to_uppercase()));
    if let Some(placeholder) = option.placeholder()
        && let Some(values) = values(option)
    {
        let verb = if option.takes_list() {
            "has, with commas between them, any of"
        } else {
            "is"
        };
        text += &format!("\\fI{placeholder}\\fR {verb} {values}.\n");
    }
    let paragraphs: Vec<_> = option.details.split('\n').map(prose).collect();
    text + &paragraphs.join(".IP\n")
}

/// An option's signature, with the names in bold and the placeholder in italics.
fn signature(option: &Opt) -> String {
    let plain = escape(str::from_utf8(&help::signature(option)).unwrap());
    let (names, value) = plain.split_at(plain.find(['[', '=']).unwrap_or(plain.len()));
    let placeholder = option.placeholder().unwrap_or_default();
    let value = value.replace(
        &format!("={placeholder}"),
        &format!("=\\fI{placeholder}\\fR"),
    );
    format!("\\fB{}\\fR{value}", names.replace(", ", "\\fR, \\fB"))
}

fn values(option: &Opt) -> Option<String> {
    match option.action {
        Action::Word(groups, _) => Some(alternatives(groups)),
        _ if help::names_fields(option) => Some("the names under FIELDS".into()),
        _ => {
            let words = help::suggestions(option)
                .into_iter()
                .map(|word| str::from_utf8(word).unwrap());
            let words: Vec<_> = words.collect();
            (!words.is_empty()).then(|| alternatives(&words))
        }
    }
}

/// The values as a list, such as `a, b (also c) or d`.
fn alternatives(groups: &[&str]) -> String {
    let with_synonyms = |group: &&str| {
        let words: Vec<_> = group
            .split(' ')
            .map(|word| format!("\\fB{}\\fR", escape(word)))
            .collect();
        match &words[1..] {
            [] => words[0].clone(),
            others => format!("{} (also {})", words[0], others.join(", ")),
        }
    };
    let items: Vec<_> = groups.iter().map(with_synonyms).collect();
    let (last, others) = items.split_last().unwrap();
    format!("{} or\n{last}", others.join(",\n"))
}

/// Lines of roff, with the names of options in bold.
fn prose(text: &str) -> String {
    const SHORT_LINE: usize = 76;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace().map(mark_up) {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < SHORT_LINE => *line += &format!(" {word}"),
            // roff takes a line that starts with a dot for a request.
            _ => lines.push(if word.starts_with('.') {
                format!("\\&{word}")
            } else {
                word
            }),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

fn mark_up(word: &str) -> String {
    let (name, punctuation) = word.split_at(word.trim_end_matches([',', '.', ':', ';']).len());
    if name.starts_with('-') {
        format!("\\fB{}\\fR{punctuation}", escape(name))
    } else {
        escape(word)
    }
}

/// Escapes the characters that roff would turn into typographic ones, in text that people will copy
/// into a shell.
fn escape(text: &str) -> String {
    text.replace('\\', "\\e")
        .replace('-', "\\-")
        .replace('\'', "\\(aq")
        .replace('~', "\\(ti")
}
