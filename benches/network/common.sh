# shellcheck shell=bash
# What both races share: the programs that run, and the directories that they list.

export LC_ALL=C TZ=UTC
unset LS_COLORS LSR_ENGINE

# The reference, lsr as it comes, and lsr without its ring.
# shellcheck disable=SC2034
ALL_PROGRAMS='gnu lsr threads'

# choose_program NAME LSR REFERENCE: sets the array `command`.
# shellcheck disable=SC2034
choose_program() {
    case $1 in
        gnu) command=("$3") ;;
        lsr) command=("$2") ;;
        threads) command=(env LSR_ENGINE=threads "$2") ;;
        no-acl) command=("$2" --no-acl) ;;
        *) echo "there is no program '$1'" >&2 && exit 2 ;;
    esac
}

# fill DIRECTORY COUNT: of every 100 entries, 5 are directories and 2 are links.
fill() {
    local index directories=("$1")
    mkdir -p "$1"
    for ((index = 0; index < $2; index++)); do
        case $((index % 100)) in
            3[0-4]) directories+=("$1/d$index") ;;
            50 | 99) ln -s f0 "$1/l$index" ;;
            *) : >"$1/f$index" ;;
        esac
    done
    mkdir -p "${directories[@]}"
}

# Prints the comment at the top of the running script, and ends it.
usage() {
    sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2
    exit 2
}
