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
RPM_FILES=(
    bin/lsr
    share/bash-completion/completions/lsr
    share/doc/lsr/README.md
    share/fish/vendor_completions.d/lsr.fish
    share/licenses/lsr/LICENSE
    share/man/man1/lsr.1.gz
    share/zsh/site-functions/_lsr
)

stage_make_install() {
    local root="$SCRATCH/staged root"
    # Without the standard library's source, make falls back to cargo's own build.
    make SYSROOT=/nonexistent | grep 'rustup component add rust-src'
    install_without_rust DESTDIR="$root" PREFIX=/opt/lsr
    expect_files "$root/opt/lsr" "${INSTALLED_FILES[@]}"
    cmp target/release/lsr "$root/opt/lsr/bin/lsr"
    expect_working_lsr "$root/opt/lsr/bin/lsr"

    make
    install_without_rust DESTDIR="$root" PREFIX=/opt/lsr
    cmp "$STATIC_BINARY" "$root/opt/lsr/bin/lsr"

    make uninstall DESTDIR="$root" PREFIX=/opt/lsr
    expect_files "$root"
}

stage_make_dist() {
    make dist
    (cd target/dist && sha256sum --check --strict SHA256SUMS && [[ $(wc -l <SHA256SUMS) == 9 ]])
    try_packages x86_64-unknown-linux-musl amd64 x86_64
    try_packages aarch64-unknown-linux-musl arm64 aarch64 qemu-aarch64
    try_packages armv7-unknown-linux-musleabihf armhf armv7hl qemu-arm
}

# Installs each package of one machine in a root of its own, and runs it.
try_packages() {
    local target=$1 deb_arch=$2 rpm_arch=$3 root=$SCRATCH/$1 prefix
    shift 3
    mkdir -p "$root"/{tarball/usr,deb/var/lib/dpkg,rpm}

    tar -xzf target/dist/lsr-*-"$target".tar.gz -C "$root/tarball/usr" --strip-components=1
    expect_files "$root/tarball/usr" "${INSTALLED_FILES[@]}" LICENSE README.md

    dpkg-deb --info target/dist/lsr_*_"$deb_arch".deb | tee "$SCRATCH/control"
    if grep -qiE 'example|invalid|todo|: *$' "$SCRATCH/control"; then
        fail "the .deb has a placeholder"
    fi
    # A slim image tells dpkg to leave out documentation.
    dpkg --root="$root/deb" --log=/dev/null --force-architecture --path-include='*' --install target/dist/lsr_*_"$deb_arch".deb
    expect_files "$root/deb/usr" "${DEB_FILES[@]}"

    rpm --root="$root/rpm" --dbpath=/var/lib/rpm --ignorearch --nodeps --install target/dist/lsr-*."$rpm_arch".rpm
    expect_files "$root/rpm/usr" "${RPM_FILES[@]}"

    for prefix in "$root"/*/usr; do
        cmp "target/$target/release/lsr" "$prefix/bin/lsr"
        expect_working_lsr "$@" "$prefix/bin/lsr"
    done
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

# The arguments are the binary, after its emulator if it needs one.
expect_working_lsr() {
    local sample=$SCRATCH/sample
    mkdir -p "$sample/directory"
    touch "$sample/directory/file"
    (cd "$sample" && "$@" -lR) >"$SCRATCH/listing"
    (cd "$sample" && "$GNU_LS" -lR) | diff -u - "$SCRATCH/listing" || fail "$* does not list as GNU ls does"
}
