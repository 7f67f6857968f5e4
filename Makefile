# make              the release build, target/release/lsr
# make static       the small static build, target/ARCH-unknown-linux-musl/release/lsr
# make check-size   the static build, held to its size budget
# make install      the latest of those builds, the manual and completions (PREFIX, DESTDIR)
# make uninstall    remove what `make install` installed
# make dist         a tarball and a .deb of the static build, in target/dist

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
BASHDIR ?= $(PREFIX)/share/bash-completion/completions
ZSHDIR ?= $(PREFIX)/share/zsh/site-functions
FISHDIR ?= $(PREFIX)/share/fish/vendor_completions.d

CARGO ?= cargo
RUSTC ?= rustc
CARGO_HOME ?= $(HOME)/.cargo

ARCH := $(shell uname -m)
STATIC_TARGET := $(ARCH)-unknown-linux-musl
RELEASE := target/release/lsr
STATIC := target/$(STATIC_TARGET)/release/lsr
MAX_STATIC_BYTES := 800000

.PHONY: release static static-prerequisites check-size install uninstall dist tarball deb clean

# Cargo leaves a fresh binary alone. The builds touch theirs, so that `install` takes the last one made.
release:
	$(CARGO) build --release --locked --target-dir target
	@touch $(RELEASE)

# --- The static build ---

# Expanded only when used: root often has no Rust toolchain, and `sudo make install` needs none.
SYSROOT = $(shell $(RUSTC) --print sysroot)
NO_UNWIND := target/nounwind

# Nothing that only a panic needs, and no padding between segments.
STATIC_SIZE_FLAGS = -Zunstable-options -Cpanic=immediate-abort -Cforce-unwind-tables=no \
	-Zlocation-detail=none -Zfmt-debug=none -Clink-arg=-Wl,-z,noseparate-code,-z,norelro
# Level "z" with some inlining takes 1 to 3% longer than level 2, whose binary is 130 KB larger.
STATIC_SPEED_FLAGS = -Cllvm-args=-inline-threshold=50 -Cllvm-args=-inlinehint-threshold=150 \
	-Cllvm-args=-unroll-threshold=0 -Cllvm-args=-unroll-runtime=false
# src/sys/small_copies.rs explains the wrapped memcpy. It is measured on x86-64 alone.
STATIC_FLAGS_x86_64 = --cfg small_copies -Clink-arg=-Wl,--wrap=memcpy
STATIC_RUSTFLAGS = $(STATIC_SIZE_FLAGS) $(STATIC_SPEED_FLAGS) $(STATIC_FLAGS_$(ARCH)) -Crelocation-model=static \
	-Clinker=musl-gcc -Clink-self-contained=no -L /usr/lib/$(ARCH)-linux-musl -L $(NO_UNWIND) \
	--remap-path-prefix=$(CARGO_HOME)=/cargo --remap-path-prefix=$(SYSROOT)=/rust

# std is built from source, because the prebuilt one carries backtrace code that lsr never runs.
static: static-prerequisites $(NO_UNWIND)/libunwind.a
	RUSTC_BOOTSTRAP=1 RUSTFLAGS="$(STATIC_RUSTFLAGS)" \
	$(CARGO) build --release --locked --target-dir target --target $(STATIC_TARGET) \
		--config 'profile.release.opt-level="z"' --config 'profile.release.package."*".opt-level="s"' \
		-Zbuild-std=std,panic_abort -Zbuild-std-features=
	@touch $(STATIC)

static-prerequisites:
	@command -v $(CARGO) >/dev/null || { echo "make static needs Rust: see https://rustup.rs" >&2; exit 1; }
	@status=0; \
	command -v musl-gcc >/dev/null || { status=1; \
		echo "make static needs musl-gcc: apt install musl-tools (Fedora: musl-gcc, Arch: musl)" >&2; }; \
	test -d "$(SYSROOT)/lib/rustlib/src/rust/library" || { status=1; \
		echo "make static needs the standard library's source: rustup component add rust-src" >&2; }; \
	exit $$status

# std asks the linker for -lunwind even though nothing unwinds.
$(NO_UNWIND)/libunwind.a:
	mkdir -p $(@D)
	$(AR) rcs $@

check-size: static
	@size=$$(wc -c <$(STATIC)); \
	echo "$(STATIC): $$size bytes, of at most $(MAX_STATIC_BYTES)"; \
	test $$size -le $(MAX_STATIC_BYTES)

# --- Installation ---

BINARY ?= $(firstword $(shell ls -t $(RELEASE) $(STATIC) 2>/dev/null) $(RELEASE))

# Builds only when nothing is built yet, or when the same command line asks for a build.
install: $(or $(filter release static,$(MAKECMDGOALS)),$(if $(wildcard $(BINARY)),,release))
	install -Dm755 "$(BINARY)" "$(DESTDIR)$(BINDIR)/lsr"
	install -Dm644 man/lsr.1 "$(DESTDIR)$(MANDIR)/man1/lsr.1"
	install -Dm644 completions/lsr.bash "$(DESTDIR)$(BASHDIR)/lsr"
	install -Dm644 completions/_lsr "$(DESTDIR)$(ZSHDIR)/_lsr"
	install -Dm644 completions/lsr.fish "$(DESTDIR)$(FISHDIR)/lsr.fish"

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/lsr" "$(DESTDIR)$(MANDIR)/man1/lsr.1" "$(DESTDIR)$(BASHDIR)/lsr" \
		"$(DESTDIR)$(ZSHDIR)/_lsr" "$(DESTDIR)$(FISHDIR)/lsr.fish"

# --- Packages ---

manifest_field = $(shell sed -n 's/^$(1) = "\(.*\)"$$/\1/p' Cargo.toml)
VERSION = $(call manifest_field,version)
# Whoever publishes the .deb should name themselves: make dist MAINTAINER='Name <address>'
MAINTAINER ?= The lsr authors

DIST := target/dist
STAGE := target/stage
TARBALL_NAME = lsr-$(VERSION)-$(STATIC_TARGET)
DEB_ROOT := $(STAGE)/deb
DEB_ARCH = $(shell dpkg --print-architecture)

dist: tarball deb

tarball: static
	rm -rf $(STAGE)/$(TARBALL_NAME)
	$(MAKE) install BINARY=$(STATIC) DESTDIR=$(STAGE)/$(TARBALL_NAME) PREFIX=
	install -m644 README.md LICENSE $(STAGE)/$(TARBALL_NAME)
	mkdir -p $(DIST)
	tar -C $(STAGE) --owner=0 --group=0 --sort=name -czf $(DIST)/$(TARBALL_NAME).tar.gz $(TARBALL_NAME)

# Debian's zsh looks for packaged completions in vendor-completions, not in site-functions.
deb: static
	@command -v dpkg-deb >/dev/null || { echo "make deb needs dpkg-deb; make tarball does not" >&2; exit 1; }
	rm -rf $(DEB_ROOT)
	$(MAKE) install BINARY=$(STATIC) DESTDIR=$(DEB_ROOT) PREFIX=/usr ZSHDIR=/usr/share/zsh/vendor-completions
	gzip -9n $(DEB_ROOT)/usr/share/man/man1/lsr.1
	install -Dm644 README.md $(DEB_ROOT)/usr/share/doc/lsr/README.md
	install -Dm644 LICENSE $(DEB_ROOT)/usr/share/doc/lsr/copyright
	install -dm755 $(DEB_ROOT)/DEBIAN $(DIST)
	printf '%s\n' >$(DEB_ROOT)/DEBIAN/control \
		"Package: lsr" \
		"Version: $(VERSION)" \
		"Architecture: $(DEB_ARCH)" \
		"Maintainer: $(MAINTAINER)" \
		"Installed-Size: $$(du -sk $(DEB_ROOT)/usr | cut -f1)" \
		"Section: utils" \
		"Priority: optional" \
		"Suggests: git" \
		"Description: $(call manifest_field,description)"
	dpkg-deb --root-owner-group -Zxz --build $(DEB_ROOT) $(DIST)/lsr_$(VERSION)_$(DEB_ARCH).deb

clean:
	$(CARGO) clean --target-dir target
