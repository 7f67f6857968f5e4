# shellcheck shell=bash
# The stages that try each way of installing lsr, as a user would.

INSTALLED_FILES=(
    bin/lsr
    share/bash-completion/completions/lsr
    share/fish/vendor_completions.d/lsr.fish
    share/man/man1/lsr.1
    share/zsh/site-functions/_lsr
)
DEB_FILES=(
    bin/lsr
    share/bash-completion/completions/lsr
    share/doc/lsr/README.md
    share/doc/lsr/copyright
    share/fish/vendor_completions.d/lsr.fish
    share/man/man1/lsr.1.gz
    share/zsh/vendor-completions/_lsr
)

stage_make_install() {
    local root="$SCRATCH/staged root"
    make
    install_without_rust DESTDIR="$root" PREFIX=/opt/lsr
    expect_files "$root/opt/lsr" "${INSTALLED_FILES[@]}"
    cmp target/release/lsr "$root/opt/lsr/bin/lsr"
    expect_working_lsr "$root/opt/lsr/bin/lsr"

    make static
    install_without_rust DESTDIR="$root" PREFIX=/opt/lsr
    cmp "$STATIC_BINARY" "$root/opt/lsr/bin/lsr"

    make uninstall DESTDIR="$root" PREFIX=/opt/lsr
    expect_files "$root"
}

stage_make_dist() {
    rm -rf target/dist
    make dist

    mkdir "$SCRATCH/tarball"
    tar -xzf target/dist/lsr-*.tar.gz -C "$SCRATCH/tarball" --strip-components=1
    expect_files "$SCRATCH/tarball" "${INSTALLED_FILES[@]}" LICENSE README.md
    cmp "$STATIC_BINARY" "$SCRATCH/tarball/bin/lsr"
    expect_working_lsr "$SCRATCH/tarball/bin/lsr"

    dpkg-deb --info target/dist/lsr_*.deb | tee "$SCRATCH/control"
    if grep -qiE 'example|invalid|todo|: *$' "$SCRATCH/control"; then
        fail "the .deb has a placeholder"
    fi
    dpkg-deb --extract target/dist/lsr_*.deb "$SCRATCH/deb"
    expect_files "$SCRATCH/deb/usr" "${DEB_FILES[@]}"
    cmp "$STATIC_BINARY" "$SCRATCH/deb/usr/bin/lsr"
    expect_working_lsr "$SCRATCH/deb/usr/bin/lsr"
}

stage_cargo_install() {
    cargo_install_outside "$SCRATCH/from-git" --git "file://$PWD"

    rm -rf target/package
    cargo package --locked --no-verify --allow-dirty
    mkdir "$SCRATCH/crate"
    tar -xzf target/package/lsr-*.crate -C "$SCRATCH/crate" --strip-components=1
    cargo_install_outside "$SCRATCH/from-crate" --path "$SCRATCH/crate"
}

# As under sudo, where root has no cargo.
install_without_rust() {
    make install CARGO=false RUSTC=false "$@"
}

# Each install has its own build directory: in a shared one, cargo reuses the other's binary.
cargo_install_outside() {
    local root=$1
    shift
    (cd "$SCRATCH" && cargo install --locked --root "$root" --target-dir "$root/build" "$@")
    expect_files "$root/bin" lsr
    expect_working_lsr "$root/bin/lsr"
}

# The directory must hold the named files and no others.
expect_files() {
    local directory=$1
    shift
    diff -u <(printf '%s\n' "$@" | sed '/^$/d' | sort) <(find "$directory" ! -type d -printf '%P\n' | sort) ||
        fail "$directory does not hold the expected files"
}

expect_working_lsr() {
    local sample=$SCRATCH/sample
    mkdir -p "$sample/directory"
    touch "$sample/directory/file"
    (cd "$sample" && "$1" -lR) >"$SCRATCH/listing"
    (cd "$sample" && "$GNU_LS" -lR) | diff -u - "$SCRATCH/listing" || fail "$1 does not list as GNU ls does"
}
