#!/usr/local/bin/bash
# The first and only job of the guest that nfs-smb boots: it starts the servers, races, and powers off.
set -euo pipefail
# shellcheck source=benches/network/common.sh
source /opt/common.sh
# shellcheck source=/dev/null
source /opt/settings

start_servers() {
    mkdir -p /export /mnt /run/rpcbind /var/lib/nfs/{v4recovery,rpc_pipefs} /etc/samba
    mkdir -p /run/samba /var/{log,cache}/samba /var/lib/samba/private
    mount -t ext4 -o noatime /dev/vda /export
    # The server is to answer from memory.
    /opt/ls -lR /export > /dev/null
    mount -t nfsd nfsd /proc/fs/nfsd
    touch /var/lib/nfs/{etab,rmtab}
    echo '/export 127.0.0.1(rw,no_root_squash,no_subtree_check,insecure,fsid=0)' > /etc/exports
    rpcbind
    exportfs -r
    rpc.mountd
    rpc.nfsd --grace-time 10 16
    printf '%s\n' '[global]' 'map to guest = bad user' 'guest account = root' 'load printers = no' \
        'disable spoolss = yes' 'interfaces = 127.0.0.1' 'smb ports = 445' 'host msdfs = no' \
        '[export]' 'path = /export' 'guest ok = yes' 'read only = no' > /etc/samba/smb.conf
    smbd
    for _ in {1..60}; do
        [[ $(netstat -ltn) != *:445* ]] || break
        sleep 0.5
    done
}

delay() { tc qdisc replace dev lo root netem delay "$1ms" limit 100000; }

# attach nfs3|nfs4.2|smb3[,OPTION...]
attach() {
    case $1 in
        nfs3*) mount -t nfs -o "vers=${1#nfs},nolock,proto=tcp,addr=127.0.0.1" 127.0.0.1:/export /mnt ;;
        nfs4*) mount -t nfs4 -o "vers=${1#nfs},addr=127.0.0.1,clientaddr=127.0.0.1" 127.0.0.1:/ /mnt ;;
        smb*) mount -t cifs -o "vers=${1#smb},ip=127.0.0.1,user=visitor,pass=" //127.0.0.1/export /mnt ;;
    esac
}

# Prints "OPERATION COUNT" for the mount so far.
requests() {
    if [[ $(grep ' /mnt ' /proc/mounts) == *cifs* ]]; then
        awk '/^(Creates|QueryDirectories|QueryInfos|IOCTLs):/ { sub(":", "", $1); print $1, $2 }' /proc/fs/cifs/Stats
    else
        awk '/^\t *[A-Z_]+: / && NF >= 9 { sub(":", "", $1); print $1, $2 }' /proc/self/mountstats
        # The client does not count the ACL protocol of NFSv3, so that is what the server got besides.
        awk '/^rpc / { rest += $2 } /^proc[34] / { for (i = 3; i <= NF; i++) rest -= $i }
            END { print "GETACL3", rest }' /proc/net/rpc/nfsd
    fi
}

# run PROGRAM ARGUMENT...: as the user AS_USER, if that is set.
run() {
    local command
    choose_program "$1" /opt/lsr /opt/ls
    ${AS_USER:+setpriv --reuid "$AS_USER" --regid "$AS_USER" --clear-groups} "${command[@]}" "${@:2}"
}

# measure PROGRAM PHASE ARGUMENT...: leaves /tmp/PROGRAM.PHASE.{out,time,requests}.
measure() {
    local record=/tmp/$1.$2 start
    requests > /tmp/before
    start=${EPOCHREALTIME/./}
    run "$1" "${@:3}" > "$record.out" 2>&1 || echo "status $?" >> "$record.out"
    echo $((${EPOCHREALTIME/./} - start)) > "$record.time"
    requests | awk 'NR == FNR { before[$1] = $2; next }
        $2 > before[$1] { printf "%s=%d ", $1, $2 - before[$1] }' /tmp/before - > "$record.requests"
}

total() { tr ' ' '\n' < "$1" | awk -F= '{ sum += $2 } END { print sum + 0 }'; }

row() { printf '%-8s %-24s %-7s %-8s %-5s %7s %6s  %s\n' "$@"; }

# race FILE_SYSTEM ARGUMENT...
race() {
    local system=$1 program phase same time base share allowed excess
    local programs=$NETFS_PROGRAMS phases=${PHASES:-first repeat}
    shift
    for program in $programs; do
        attach "$system"
        cd /mnt
        for phase in $phases; do
            if [[ $phase == expired ]]; then sleep 61; fi
            measure "$program" "$phase" "$@"
        done
        cd /
        # A ring is torn down in the background, and may hold the mount for a moment.
        umount /mnt 2> /dev/null || { sleep 1 && umount /mnt; }
    done
    for phase in $phases; do
        base=$(< "/tmp/gnu.$phase.time") allowed=$(($(total "/tmp/gnu.$phase.requests") * 5 / 4))
        for program in $programs; do
            time=$(< "/tmp/$program.$phase.time") same=yes excess=
            (($(total "/tmp/$program.$phase.requests") <= allowed)) || excess='TOO MANY: ' differed=1
            if [[ $program == no-acl ]]; then
                same=-
            elif ! cmp -s "/tmp/gnu.$phase.out" "/tmp/$program.$phase.out"; then
                same=NO differed=1
            fi
            printf -v share %d.%03d $((time / base)) $((time * 1000 / base % 1000))
            row "$system" "$*${AS_USER:+ (as $AS_USER)}" "$phase" "$program" "$same" $((time / 1000)) "$share" \
                "$excess$(< "/tmp/$program.$phase.requests")"
        done
    done
}

table() {
    local system
    echo "Linux $(uname -r), $NETFS_DELAY ms each way"
    row system workload listing program same ms share requests
    for system in $NETFS_SYSTEMS; do
        race "$system" -al acl
        PHASES=first race "$system" -al acl-many
        PHASES=first AS_USER=1000 race "$system" -l private
        race "$system" -al 1000
        PHASES='first expired' race "$system" --color=always 1000
        PHASES=first race "$system" -t 1000 5000
        PHASES=first race "$system" -lR tree
    done
}

main() {
    local differed=0
    export PATH=/usr/local/bin:/bin
    mount -t proc proc /proc
    mount -t sysfs sysfs /sys
    mount -t devtmpfs devtmpfs /dev
    ln -s /proc/self/fd /dev/fd
    trap 'poweroff -f' EXIT
    xargs modprobe -a < /opt/modules
    hostname localhost
    ip link set lo up
    start_servers
    delay "$NETFS_DELAY"
    # shellcheck source=/dev/null
    if [[ -e /opt/script ]]; then . /opt/script; else table; fi
    echo "finished with status $differed"
}

# It mounts over /proc and ends the machine, so it must never run anywhere else.
[[ $$ == 1 ]] || { echo "only nfs-smb may start this" >&2; exit 2; }
main
