# shellcheck shell=bash
# bash completion for lsr, from `lsr --completions=bash`.
# After `alias ls=lsr`, load this file and add `complete -F _lsr ls`.

_lsr_options() {
    local options=(
        -a --all
        -b --escape
        -d --directory
        -D --dired
        --full-time
        --group-directories-first
        -h --human-readable
        -i --inode
        -k --kibibytes
        -n --numeric-uid-gid
        -G --no-group
        -q --hide-control-chars
        -r --reverse
        -s --size
        -w --width=
        -A --almost-all
        -B --ignore-backups
        -F --classify
        --file-type
        --si
        -H --dereference-command-line
        --dereference-command-line-symlink-to-dir
        --hide=
        -I --ignore=
        --indicator-style=
        -L --dereference
        -N --literal
        -Q --quote-name
        --quoting-style=
        -R --recursive
        --format=
        --show-control-chars
        --sort=
        -T --tabsize=
        --time=
        --time-style=
        --zero
        --color
        --hyperlink
        --block-size=
        -Z --context
        --author
        --help
        --version
        -l
        -1
        -C
        -x
        -m
        -g
        -o
        -c
        -u
        -t
        -S
        -X
        -v
        -U
        -f
        -p
        --tree --no-tree
        --depth=
        --fit --no-fit
        --flat --no-flat
        --limit=
        --sequences --no-sequences
        --summary --no-summary
        --prune --no-prune
        --one-file-system --no-one-file-system
        --find=
        --name=
        --type=
        --larger=
        --smaller=
        --newer=
        --older=
        --owner=
        --perm=
        --exclude=
        --newest --no-newest
        --usage --no-usage
        --by=
        --largest --no-largest
        --total-size --no-total-size
        --git --no-git
        --git-log --no-git-log
        --git-changed --no-git-changed
        --git-ignore --no-git-ignore
        --fields=
        --extended --no-extended
        --pretty --no-pretty
        --ignore-config --no-ignore-config
        -0 --print0 --no-print0
        --json --no-json
        --csv --no-csv
        --from-paths --no-from-paths
        --only-dirs --no-only-dirs
        --only-files --no-only-files
        --match=
        --octal-permissions --no-octal-permissions
        --flags --no-flags
        --mounts --no-mounts
        --git-repos --no-git-repos
        --no-acl --acl
        --header --no-header
        --absolute --no-absolute
        --icons --no-icons
        --icon-theme=
        --color-columns --no-color-columns
        --color-scale --no-color-scale
        --group-dirs=
        --smart-group --no-smart-group
        --grid --no-grid
        --shorten --no-shorten
        --stdin --no-stdin
        --completions=
    )
    mapfile -t COMPREPLY < <(compgen -W "${options[*]}" -- "$1")
    if [[ ${COMPREPLY[0]-} == *= ]]; then
        compopt -o nospace
    fi
}

# Takes the option, the start of its value, and what to put before each reply.
_lsr_values() {
    local values='' last=${2##*[,+]}
    last=${last#-}
    case $1 in
        -F|--classify) values='always never auto' ;;
        --indicator-style) values='none slash file-type classify' ;;
        --quoting-style) values='literal shell shell-always shell-escape shell-escape-always c c-maybe escape locale clocale' ;;
        --format) values='long commas across vertical single-column' ;;
        --sort) values='none size time version extension name width natural path type kind target blocks usage share bar entries files items count missing links mtime atime ctime btime touched user group uid gid author permissions octal flags context capabilities acl default_acl inode mount git diff repo commit who committed subject' ;;
        --time) values='atime ctime mtime birth touched' ;;
        --time-style) values='full-iso long-iso iso locale relative' ;;
        --color) values='always never auto' ;;
        --hyperlink) values='always never auto' ;;
        --block-size) values='K M G T kB MB GB TB' ;;
        --type) values='file dir link broken exec socket pipe device empty' ;;
        --larger) values='100K 1M 10M 100M 1G' ;;
        --smaller) values='100K 1M 10M 100M 1G' ;;
        --newer) values='1h 1d 1w 1mo 1y today yesterday' ;;
        --older) values='1h 1d 1w 1mo 1y today yesterday' ;;
        --owner) values=$(compgen -u) ;;
        --perm) values='o+w g+w u+x u+s g+s +t o-r /6000' ;;
        --usage) values='size files' ;;
        --by) values='extension owner group year kind type' ;;
        --git-changed) _lsr_revisions "$2" "$3"; return ;;
        --git-ignore) values='only' ;;
        --fields) values='name path extension type kind target size blocks usage share bar entries files items count missing links modified accessed changed created touched user group uid gid author permissions octal flags context capabilities acl default_acl inode mount git diff repo commit who committed subject' ;;
        --pretty) values='always auto never' ;;
        --from-paths) values='names' ;;
        --absolute) values='on follow off' ;;
        --icons) values='always never auto' ;;
        --icon-theme) values='nerd unicode' ;;
        --color-scale) values='size age' ;;
        --group-dirs) values='first last none' ;;
        --completions) values='bash zsh fish' ;;
    esac
    mapfile -t COMPREPLY < <(compgen -P "$3${2%"$last"}" -W "$values" -- "$last")
}

# A branch can have any name, and compgen would run the commands in it.
_lsr_revisions() {
    local name
    while IFS= read -r name; do
        printf -v name %q "$name"
        [[ $name == "$1"* ]] && COMPREPLY+=("$2$name")
    done < <(
        echo HEAD
        git for-each-ref --format='%(refname:lstrip=2)' refs/heads refs/tags refs/remotes 2>/dev/null
    )
}

_lsr_needs_value() {
    case $1 in
        -w|--width) return 0 ;;
        --hide) return 0 ;;
        -I|--ignore) return 0 ;;
        --indicator-style) return 0 ;;
        --quoting-style) return 0 ;;
        --format) return 0 ;;
        --sort) return 0 ;;
        -T|--tabsize) return 0 ;;
        --time) return 0 ;;
        --time-style) return 0 ;;
        --block-size) return 0 ;;
        --depth) return 0 ;;
        --limit) return 0 ;;
        --find) return 0 ;;
        --name) return 0 ;;
        --type) return 0 ;;
        --larger) return 0 ;;
        --smaller) return 0 ;;
        --newer) return 0 ;;
        --older) return 0 ;;
        --owner) return 0 ;;
        --perm) return 0 ;;
        --exclude) return 0 ;;
        --by) return 0 ;;
        --fields) return 0 ;;
        --match) return 0 ;;
        --icon-theme) return 0 ;;
        --group-dirs) return 0 ;;
        --completions) return 0 ;;
        *) return 1 ;;
    esac
}

_lsr() {
    # COMP_WORDS is split at = too. The dot keeps a last word that is still empty.
    local IFS=$' \t\n' words prefix=
    read -rd '' -a words <<<"${COMP_LINE:0:COMP_POINT}."
    local word=${words[-1]%.}
    unset 'words[-1]'

    COMPREPLY=()
    if [[ " ${words[*]} " == *' -- '* ]]; then
        compopt -o default -o bashdefault
    elif _lsr_needs_value "${words[-1]}"; then
        _lsr_values "${words[-1]}" "$word" ''
    elif [[ $word == --*=* ]]; then
        [[ $COMP_WORDBREAKS == *=* ]] || prefix=${word%%=*}=
        _lsr_values "${word%%=*}" "${word#*=}" "$prefix"
    elif [[ $word == -* ]]; then
        _lsr_options "$word"
    else
        compopt -o default -o bashdefault
    fi
}

complete -F _lsr lsr
