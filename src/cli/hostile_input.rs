//! Gives arbitrary bytes to the command line, and puts the result to use.

use crate::cli::{self, Request};
use crate::diag::Diagnostics;
use crate::locale::Locale;
use crate::property::check;
use crate::sys::stream::Destination;
use crate::text::size::tests::use_scale;

fn arguments(input: &'static [u8]) {
    let arguments: Vec<_> = input.split(|&byte| byte == 0).collect();
    for destination in [
        Destination::Other,
        Destination::Terminal {
            columns: 80,
            rows: 24,
        },
    ] {
        let locale = Locale::fixed(destination.is_terminal());
        let diagnostics = Diagnostics::new(&locale);
        let request = cli::read(&arguments, destination, &locale, &diagnostics);
        assert_eq!(request.is_err(), diagnostics.status() != 0);
        let Ok(Request::List(config)) = request else {
            continue;
        };
        let mut rest = arguments.iter();
        assert!(
            config
                .operands
                .iter()
                .all(|operand| rest.any(|argument| argument == operand))
        );
        if !arguments.iter().any(|argument| argument.starts_with(b"-")) {
            assert_eq!(config.operands, arguments);
        }
        use_scale(config.columns.size_scale);
    }
}

#[test]
fn arguments_are_refused_with_a_status_or_keep_their_operands_in_order() {
    // Messages bypass the harness's capture, so a child runs this with its standard error
    // discarded.
    const IN_CHILD: &str = "LSR_TEST_CHILD";
    if std::env::var_os(IN_CHILD).is_none() {
        let child = std::process::Command::new(std::env::current_exe().unwrap())
            .args(["--exact", std::thread::current().name().unwrap()])
            .env(IN_CHILD, "1")
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&child.stdout);
        return assert!(
            child.status.success() && report.contains("1 passed"),
            "{report}"
        );
    }
    let words = "\0 \0 \0- \0- \0-- - = l a R w T I é 0 1 0x K 99999999999999999999 + %c \n posix- iso al n \
        \0-l \0-w \0-T \0-I \0--color \0--sort= \0--time \0--time-style= \0--block-size= \0--width= \0--hide= \
        \0--format= \0--tree \0--depth= \0--json \0--dired \0--zero \0--pretty \0--fields= size , \0--no- \0--match= | * \0--color-scale= \0--absolute= \
        \0--quoting-style= \0--h";
    check(10_000, words, arguments);
}
