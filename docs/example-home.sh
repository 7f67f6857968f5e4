#!/bin/sh
# Fills an empty HOME with the files that the examples and the pictures show.
# Times count back from now, so that every age stays the same.
set -eu
umask 022
cd "$HOME"

# file PATH BYTES HOURS: lines of text, last changed so long ago.
file() {
    mkdir -p "$(dirname "$1")"
    yes "A line of $1" | head -c "$2" >"$1"
    touch -d "$3 hours ago 10 minutes ago" "$1"
}

# commit HOURS SUBJECT
commit() {
    date=$(date -R -d "$1 hours ago 10 minutes ago")
    git add -A
    GIT_AUTHOR_DATE=$date GIT_COMMITTER_DATE=$date git -c user.name=demo -c user.email=demo@example.invalid commit -qm "$2"
}

mkdir -p src/orbit src/scratch
cd src/orbit
git init -qb main
file LICENSE 1071 9000
echo target >.gitignore
commit 9000 'Start the project'
file assets/logo.png 48200 820
file assets/theme.opus 1830000 820
commit 820 'Add a logo and a theme'
file deploy.sh 940 310
chmod +x deploy.sh
file v1.4.tar.gz 3460000 170
ln -s v1.4.tar.gz latest
touch -hd '170 hours ago' latest
commit 170 'Publish version 1.4'
file Cargo.toml 612 75
file README.md 4380 75
file src/main.rs 2750 75
file src/orbit.rs 11900 75
file src/tables.rs 380 75
commit 75 'Read the bodies from a table'
git checkout -qb drift
file src/orbit.rs 12400 5
file src/steps/leapfrog.rs 1900 5
git rm -q src/tables.rs
commit 5 'Keep the energy from drifting over long runs'
file README.md 4500 3
git add README.md
file src/main.rs 2650 2
file notes.txt 238 1
file target/debug/orbit 9100000 4
file target/debug/deps/libcore.rlib 4200000 6
file target/debug/deps/librand.rlib 1300000 7
file target/release/orbit 620000 170
touch -d '5 hours ago' src src/steps target target/*
touch -d '820 hours ago' assets
git clone -q -b main . ../site
cd ../site
file index.html 900 30
commit 30 'Add a front page'
cd "$HOME"

for number in 0412 0413 0415 0420; do
    file "Pictures/2024/IMG_$number.JPG" 2100000 17000
done
file Pictures/2024/IMG_0421.dng 7300000 17000
file Pictures/Lisbon/tram.jpg 1800000 300
file Pictures/Lisbon/sunset.mp4 14000000 300
file Pictures/Lisbon/ticket.pdf 230000 300
file Pictures/screenshot.png 410000 20

for frame in $(seq -w 1 120); do
    file "renders/shot_0$frame.exr" 9000 2
done
rm renders/shot_0037.exr
for frame in $(seq 8 31); do
    file "renders/preview$frame.jpg" 2000 2
done
: >renders/preview17.jpg
for day in 01 02 03; do
    file "renders/farm-$day.log" 700 26
done
file renders/scene.blend 480000 30
touch -d '2 hours ago' renders/preview17.jpg

file work/app/src/main.c 5000 0
file work/app/src/util.h 300 50
file work/app/src/old/util.c 900 9500
file work/app/README.md 200 200
file work/app/node_modules/pad/index.js 30000 200
file work/app/build/main.o 70000 200
file work/run.sh 90 200
file work/data/Dump.SQL 2500000 200
file work/data/empty.log 0 200
file work/data/shared.txt 10 200
mkdir work/data/inbox
chmod +x work/run.sh
chmod o+w work/data/shared.txt
ln -s data/Dump.SQL work/current
ln -s data/gone work/stale
