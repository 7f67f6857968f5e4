//! completions/lsr.bash.

use super::values;
use crate::cli::option::Opt;
use crate::cli::table::OPTIONS;

pub fn script() -> String {
    let needing_value = OPTIONS
        .iter()
        .filter(|option| requires_value(option))
        .flat_map(spellings);
    include_str!("bash.template")
        .replace(
            "@OPTIONS@\n",
            &OPTIONS.iter().map(candidates).collect::<String>(),
        )
        .replace(
            "@NEEDING_VALUE@",
            &needing_value.collect::<Vec<_>>().join("|"),
        )
        .replace(
            "@VALUES@\n",
            &OPTIONS
                .iter()
                .filter_map(case_of_values)
                .collect::<String>(),
        )
}

fn requires_value(option: &Opt) -> bool {
    option.value().is_some_and(|(_, required)| required)
}

fn spellings(option: &Opt) -> impl Iterator<Item = String> {
    let short = option
        .short
        .map(|letter| format!("-{}", char::from(letter)));
    short
        .into_iter()
        .chain((!option.long.is_empty()).then(|| format!("--{}", option.long)))
}

fn candidates(option: &Opt) -> String {
    let equals = if requires_value(option) && !option.long.is_empty() {
        "="
    } else {
        ""
    };
    format!(
        "        {}{equals}\n",
        spellings(option).collect::<Vec<_>>().join(" ")
    )
}

fn case_of_values(option: &Opt) -> Option<String> {
    let (pattern, words) = (
        spellings(option).collect::<Vec<_>>().join("|"),
        values::offered(option),
    );
    (!words.is_empty()).then(|| format!("        {pattern}) values='{words}' ;;\n"))
}
