//! Why a file cannot be touched: its ACL, its capabilities, its flags and its mount.

use serde_json::json;

use super::json::entries;
use super::without_escapes;
use crate::env::{Sandbox, require};

#[test]
fn acls_are_those_of_getfacl() {
    require!(Program("getfacl"), Program("setfacl"));
    let sandbox = Sandbox::new();
    sandbox.dir("folder");
    let script = "setfacl -m u:0:rwx,u:54321:w,g:0:rw,m::rx,d:u:0:r,d:g:54321:rwx,d:m::x folder && echo set || true";
    require!(
        That("ACLs", !sandbox.sh(script).is_empty()),
        That("no labels", !sandbox.marks_new_files())
    );
    let getfacl = |options| -> Vec<String> {
        let text = sandbox.sh(&format!("getfacl -c {options} folder"));
        text.trim()
            .lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join("  "))
            .collect()
    };
    let row = &entries(&sandbox.ls("--extended --json").text())[0];
    assert_eq!(
        [&row["acl"], &row["default_acl"]],
        [&json!(getfacl("-aE")), &json!(getfacl("-dE"))]
    );
    assert_eq!(row["attributes"].as_array().unwrap().len(), 2);
    for (args, options) in [
        ("--extended", ""),
        ("--extended -n", "-n"),
        ("--extended --flat", ""),
    ] {
        let screen = without_escapes(&sandbox.ls(args).on_terminal(100).text());
        let lines: Vec<_> = screen
            .lines()
            .skip_while(|line| !line.contains("folder"))
            .skip(1)
            .map(str::trim)
            .collect();
        assert_eq!(lines, getfacl(options), "{args}");
        assert_eq!(sandbox.ls(args).text(), screen, "{args}");
    }
    let cells = format!(
        "folder,,\"{}\",\"{}\"\r\n",
        getfacl("-aE").join(","),
        getfacl("-dE").join(",")
    );
    assert_eq!(
        sandbox.ls("--extended --csv --fields=name").text(),
        format!("name,capabilities,acl,default_acl\r\n{cells}")
    );
}

#[test]
fn random_capabilities_are_those_of_getcap() {
    require!(Root, Program("getcap"));
    let sandbox = Sandbox::new();
    let mut random = fastrand::Rng::with_seed(1);
    for number in 100..300 {
        let mut value = vec![random.u8(..2), 0, 0, 2];
        let sets: [u64; 2] = std::array::from_fn(|_| {
            let few = random.u64(..) & random.u64(..) & random.u64(..);
            random
                .choice([0, few, !few, few >> 23, !few >> 23, u64::MAX >> 23])
                .unwrap()
        });
        for shift in [0, 32] {
            value.extend(
                sets.iter()
                    .flat_map(|set| ((set >> shift) as u32).to_le_bytes()),
            );
        }
        sandbox.file(number.to_string(), 0);
        require!(That(
            "capabilities",
            sandbox.set_attribute(number.to_string(), "security.capability", &value)
        ));
    }
    let rows = entries(&sandbox.ls("--extended --json").text());
    for (row, line) in rows.iter().zip(sandbox.sh("getcap *").lines()) {
        assert_eq!(
            format!(
                "{} {}",
                row["name"].as_str().unwrap(),
                row["capabilities"].as_str().unwrap()
            ),
            line
        );
    }
    assert_eq!(rows.len(), 200);
}

#[test]
fn flags_are_shown_without_opening_a_file() {
    require!(Program("chattr"), Strace, Root);
    let sandbox = Sandbox::new();
    sandbox.files("", ["kept", "plain"]);
    require!(That(
        "flags",
        !sandbox.sh("chattr +di kept && echo set || true").is_empty()
    ));
    let text: Vec<_> = sandbox
        .ls("--flags")
        .per_engine()
        .map(|ls| ls.run_traced())
        .collect();
    let [json, csv] =
        ["--flags --json", "--fields=flags,name --csv"].map(|args| sandbox.ls(args).text());
    sandbox.sh("chattr -i kept");
    for (output, trace) in text {
        assert_eq!(output.text(), "id kept\n-  plain\n");
        assert!(
            !trace
                .lines()
                .any(|call| call.contains("open") && call.contains("kept"))
        );
    }
    let rows = entries(&json);
    assert_eq!(
        [&rows[0]["flags"], &rows[1]["flags"]],
        [&json!(["immutable", "nodump"]), &json!([])]
    );
    assert_eq!(csv, "flags,name\r\nid,kept\r\n,plain\r\n");
}

#[test]
fn a_mount_says_what_it_forbids() {
    require!(MountNamespace, Program("unshare"), Program("mount"));
    let sandbox = Sandbox::new();
    sandbox.dir("point");
    sandbox.link("../lsr", crate::env::lsr());
    let listed = |args| {
        sandbox.sh(&format!("unshare --mount sh -c 'mount -t tmpfs -o ro,noexec,nodev none point && ../lsr --mounts {args}'"))
    };
    assert_eq!(listed(""), "none (tmpfs, ro, noexec) point\n");
    assert_eq!(
        entries(&listed("--json"))[0]["mount_options"],
        json!(["ro", "nodev", "noexec", "relatime"])
    );
}
