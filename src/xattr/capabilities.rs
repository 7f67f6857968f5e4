//! The capabilities of a program, in the notation of cap_from_text(3).

use crate::bytes::number;

/// The names of the capabilities by number, as of Linux 5.9, which added the last.
const NAMES: &str = "chown dac_override dac_read_search fowner fsetid kill setgid setuid setpcap \
    linux_immutable net_bind_service net_broadcast net_admin net_raw ipc_lock ipc_owner sys_module \
    sys_rawio sys_chroot sys_ptrace sys_pacct sys_admin sys_boot sys_nice sys_resource sys_time \
    sys_tty_config mknod lease audit_write audit_control setfcap mac_override mac_admin syslog \
    wake_alarm block_suspend audit_read perfmon bpf checkpoint_restore";
const NAMED: usize = 41;

/// The sets that a capability is in, as bits.
type Sets = u8;
const EFFECTIVE: Sets = 1;
const PERMITTED: Sets = 2;
const INHERITABLE: Sets = 4;

/// The attribute as text, such as `cap_chown,cap_net_raw=ep`. As in getcap, the text starts from
/// the sets that most capabilities are in.
pub fn text(value: &[u8]) -> Option<Vec<u8>> {
    let all = decode(value)?;
    let (named, unnamed) = all.split_at(NAMED);
    let count = |sets| named.iter().filter(|&&other| other == sets).count();
    let usual = (0..8).rev().max_by_key(|&sets| count(sets))?;
    let mut text = Vec::new();
    if usual != 0 || count(usual) == NAMED {
        text.push(b'=');
        push_sets(&mut text, b"", usual);
    }
    for sets in (0..8)
        .rev()
        .filter(|&sets| sets != usual && count(sets) > 0)
    {
        let sign = if text.is_empty() { b"=" } else { b"+" };
        let names = NAMES
            .split(' ')
            .map(|name| [b"cap_", name.as_bytes()].concat());
        push_members(&mut text, &mut names.zip(named), sets);
        push_sets(&mut text, sign, sets & !usual);
        push_sets(&mut text, b"-", usual & !sets);
    }
    for sets in (1..8).rev().filter(|sets| unnamed.contains(sets)) {
        push_members(
            &mut text,
            &mut (NAMED..).map(number::decimal).zip(unnamed),
            sets,
        );
        push_sets(&mut text, b"+", sets);
    }
    Some(text)
}

fn decode(value: &[u8]) -> Option<[Sets; 64]> {
    // After the header, words of 32 permitted and of 32 inheritable bits alternate. Revision 3 ends
    // with the root id of a user namespace.
    let (is_effective, words) = match *value {
        [flag @ ..=1, 0, 0, 1, ref rest @ ..] if rest.len() == 8 => (flag == 1, rest),
        [flag @ ..=1, 0, 0, 2, ref rest @ ..] if rest.len() == 16 => (flag == 1, rest),
        [flag @ ..=1, 0, 0, 3, ref rest @ .., _, _, _, _] if rest.len() == 16 => (flag == 1, rest),
        _ => return None,
    };
    Some(std::array::from_fn(|number| {
        let bit = |offset| {
            words
                .get(number / 32 * 8 + offset + number % 32 / 8)
                .map_or(0, |byte: &u8| (byte >> (number % 8)) & 1)
        };
        let sets = (bit(0) * PERMITTED) | (bit(4) * INHERITABLE);
        if is_effective && sets != 0 {
            sets | EFFECTIVE
        } else {
            sets
        }
    }))
}

fn push_members(text: &mut Vec<u8>, all: &mut dyn Iterator<Item = (Vec<u8>, &Sets)>, sets: Sets) {
    let names: Vec<_> = all
        .filter(|&(_, &other)| other == sets)
        .map(|(name, _)| name)
        .collect();
    text.extend((!text.is_empty()).then_some(b' '));
    text.extend(names.join(&b','));
}

fn push_sets(text: &mut Vec<u8>, sign: &[u8], sets: Sets) {
    if sets != 0 {
        text.extend(sign);
    }
    for (set, letter) in [(EFFECTIVE, b'e'), (INHERITABLE, b'i'), (PERMITTED, b'p')] {
        text.extend((sets & set != 0).then_some(letter));
    }
}
