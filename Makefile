# make              the static build where its tools are there, and else the release build
# make release      cargo's own build, target/release/lsr, which is slower to start
# make static       the small static build, target/ARCH-unknown-linux-musl/release/lsr
#                   ARCH=x86_64, aarch64 or armv7 builds for another machine, on Debian
# make check-size   the static build, held to its size budget
# make link-order   profile the static build with valgrind, and rewrite the order of its functions
# make install      the latest of those builds, the manual and completions (PREFIX, DESTDIR)
# make uninstall    remove what `make install` installed
# make packages     a tarball, a .deb and an .rpm of the static build, in target/dist
# make dist         those for every ARCH, or for the one given, and their checksums

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
BASHDIR ?= $(PREFIX)/share/bash-completion/completions
ZSHDIR ?= $(PREFIX)/share/zsh/site-functions
FISHDIR ?= $(PREFIX)/share/fish/vendor_completions.d

CARGO ?= cargo
RUSTC ?= rustc
CARGO_HOME ?= $(HOME)/.cargo

HOST_ARCH := $(patsubst armv7l,armv7,$(shell uname -m))
ARCH := $(HOST_ARCH)
DIST_ARCHES := $(if $(filter command line,$(origin ARCH)),$(ARCH),x86_64 aarch64 armv7)

# What Rust, Debian's directories and the packages call it.
ABI := $(if $(filter armv7,$(ARCH)),eabihf)
STATIC_TARGET := $(ARCH)-unknown-linux-musl$(ABI)
MULTIARCH := $(ARCH:armv7=arm)-linux
DEB_ARCH := $(patsubst x86_64,amd64,$(patsubst aarch64,arm64,$(ARCH:armv7=armhf)))
RPM_ARCH := $(ARCH:armv7=armv7hl)

RELEASE := target/release/lsr
STATIC := target/$(STATIC_TARGET)/release/lsr
MAX_STATIC_BYTES := 1200000

.PHONY: default release static static-prerequisites check-size link-order install uninstall dist packages tarball deb rpm clean

default:
	@if test -z "$(MISSING_FOR_STATIC)"; then $(MAKE) static; else $(MAKE) release && \
		echo "The static build starts sooner. For make to choose it, $(MISSING_FOR_STATIC)"; fi

# Cargo leaves a fresh binary alone. The builds touch theirs, so that `install` takes the last one made.
release:
	$(CARGO) build --release --locked --target-dir target
	@touch $(RELEASE)

# --- The static build ---

# Expanded only when used: root often has no Rust toolchain, and `sudo make install` needs none.
SYSROOT = $(shell $(RUSTC) --print sysroot)
NO_UNWIND := target/nounwind
MISSING_MUSL = $(if $(CROSS)$(shell command -v musl-gcc),,install musl-gcc (Debian: musl-tools, Fedora: musl-gcc, Arch: musl))
MISSING_SOURCE = $(if $(wildcard $(SYSROOT)/lib/rustlib/src/rust/library),,run: rustup component add rust-src)
MISSING_FOR_STATIC = $(MISSING_MUSL)$(and $(MISSING_MUSL),$(MISSING_SOURCE), and )$(MISSING_SOURCE)

ifeq ($(ARCH),$(HOST_ARCH))
LINK_FLAGS = -Clinker=musl-gcc -L /usr/lib/$(MULTIARCH)-musl$(ABI) -Clink-arg=-Wl,-z,noseparate-code,-z,norelro
else
# No cross compiler is needed: Rust's own linker takes Debian's musl and libgcc for the other machine.
CROSS := $(CURDIR)/target/cross/$(ARCH)
CROSS_MUSL := $(CROSS)/usr/lib/$(MULTIARCH)-musl$(ABI)
CROSS_LIBRARIES := $(CROSS)/libgcc.a
LINK_FLAGS = -Clinker=rust-lld -Clinker-flavor=ld.lld -L $(CROSS_MUSL) -Clink-arg=-znorelro \
	$(addprefix -Clink-arg=,$(addprefix $(CROSS_MUSL)/,crt1.o crti.o crtn.o) $(CROSS_LIBRARIES))
endif

# Nothing that only a panic needs.
STATIC_SIZE_FLAGS = -Zunstable-options -Cpanic=immediate-abort -Cforce-unwind-tables=no \
	-Zlocation-detail=none -Zfmt-debug=none
# LLVM's own limits on inlining and on copying code would break the size budget. A first limit of 110 adds
# 80 KB and no speed that can be measured. With 55 and 125, trees take 4% longer.
STATIC_SPEED_FLAGS = -Cllvm-args=-inline-threshold=60 -Cllvm-args=-inlinehint-threshold=250 \
	-Cllvm-args=-unroll-threshold=0 -Cllvm-args=-unroll-runtime=false -Cno-vectorize-loops \
	-Cllvm-args=-tail-dup-placement=false
# Page faults are much of a small listing's time. So the functions that it runs lie side by side. A
# function with a large stack frame is not inlined, so a caller that skips it touches fewer pages. Both
# together save a tenth at ten entries.
LINK_ORDER := src/link_order.ld
STATIC_START_FLAGS = -Clink-arg=-T$(LINK_ORDER) -Cllvm-args=-inline-max-stacksize=200
# src/sys/small_copies.rs explains the wrapped memcpy. It is measured on x86-64 alone.
STATIC_FLAGS_x86_64 = --cfg small_copies -Clink-arg=-Wl,--wrap=memcpy
STATIC_RUSTFLAGS = $(STATIC_SIZE_FLAGS) $(STATIC_SPEED_FLAGS) $(STATIC_START_FLAGS) $(STATIC_FLAGS_$(ARCH)) \
	-Crelocation-model=static -Clink-self-contained=no $(LINK_FLAGS) -L $(NO_UNWIND) \
	--remap-path-prefix=$(CARGO_HOME)=/cargo --remap-path-prefix=$(SYSROOT)=/rust

# std is built from source, because the prebuilt one carries backtrace code that lsr never runs.
static: static-prerequisites $(NO_UNWIND)/libunwind.a $(CROSS_LIBRARIES)
	RUSTC_BOOTSTRAP=1 RUSTFLAGS="$(STATIC_RUSTFLAGS)" \
	$(CARGO) build --release --locked --target-dir target --target $(STATIC_TARGET) \
		--config profile.release.opt-level=2 \
		-Zbuild-std=std,panic_abort -Zbuild-std-features=
	@touch $(STATIC)

static-prerequisites:
	@command -v $(CARGO) >/dev/null || { echo "make static needs Rust: see https://rustup.rs" >&2; exit 1; }
	@test -z "$(MISSING_FOR_STATIC)" || { echo "For make static, $(MISSING_FOR_STATIC)" >&2; exit 1; }

# std asks the linker for -lunwind even though nothing unwinds.
$(NO_UNWIND)/libunwind.a:
	mkdir -p $(@D)
	$(AR) rcs $@

# The packages are only unpacked, with lists of their own. That needs no root, and changes nothing else.
APT_OPTIONS = -qq -o APT::Architecture=$(DEB_ARCH) -o APT::Architectures=$(DEB_ARCH) -o Dir::State::status=/dev/null \
	-o Dir::State::Lists=$(CROSS)/lists -o Dir::Cache=$(CROSS)/cache -o APT::Sandbox::User=$(shell id -un)
$(CURDIR)/target/cross/%/libgcc.a:
	@command -v apt-get >/dev/null || { echo "make static needs apt-get for another ARCH than $(HOST_ARCH)" >&2; exit 1; }
	mkdir -p $(CROSS)/lists/partial $(CROSS)/cache
	apt-get $(APT_OPTIONS) update
	cd $(CROSS) && apt-get $(APT_OPTIONS) download musl-dev libgcc-$$(cc -dumpversion | cut -d. -f1)-dev
	for package in $(CROSS)/*.deb; do dpkg-deb --extract $$package $(CROSS); done
	rm -r $(CROSS)/*.deb $(CROSS)/lists $(CROSS)/cache
	cp $(CROSS)/usr/lib/gcc/*/*/libgcc.a $@

check-size: static
	@size=$$(wc -c <$(STATIC)); \
	echo "$(STATIC): $$size bytes, of at most $(MAX_STATIC_BYTES)"; \
	test $$size -le $(MAX_STATIC_BYTES)

UNSTRIPPED := target/unstripped/lsr
# Cargo does not watch the linker script, so a source file is touched.
link-order:
	@command -v valgrind >/dev/null || { echo "make link-order needs valgrind" >&2; exit 1; }
	CARGO_PROFILE_RELEASE_STRIP=false $(MAKE) static
	mkdir -p $(dir $(UNSTRIPPED))
	mv $(STATIC) $(UNSTRIPPED)
	python3 src/make_link_order.py $(UNSTRIPPED) >target/link_order.ld
	mv target/link_order.ld $(LINK_ORDER)
	@touch src/main.rs
	$(MAKE) static

# --- Installation ---

BINARY ?= $(firstword $(shell ls -t $(RELEASE) $(STATIC) 2>/dev/null) $(RELEASE))

# Builds only when nothing is built yet, or when the same command line asks for a build.
install: $(or $(filter release static,$(MAKECMDGOALS)),$(if $(wildcard $(BINARY)),,default))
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
RPM_TOP := $(CURDIR)/$(STAGE)/rpm

dist:
	rm -rf $(DIST)
	for arch in $(DIST_ARCHES); do $(MAKE) packages ARCH=$$arch || exit; done
	cd $(DIST) && sha256sum lsr* >SHA256SUMS

packages: tarball deb rpm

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

# The binary is stripped already, and may be for another machine, so rpm's own steps are switched off.
rpm: static
	@command -v rpmbuild >/dev/null || { echo "make rpm needs rpmbuild; make tarball does not" >&2; exit 1; }
	rm -rf $(RPM_TOP)
	$(MAKE) install BINARY=$(STATIC) DESTDIR=$(RPM_TOP)/root PREFIX=/usr
	gzip -9n $(RPM_TOP)/root/usr/share/man/man1/lsr.1
	install -Dm644 README.md $(RPM_TOP)/root/usr/share/doc/lsr/README.md
	install -Dm644 LICENSE $(RPM_TOP)/root/usr/share/licenses/lsr/LICENSE
	printf '%s\n' >$(RPM_TOP)/lsr.spec \
		"Name: lsr" \
		"Version: $(VERSION)" \
		"Release: 1" \
		"Summary: $(call manifest_field,description)" \
		"License: $(call manifest_field,license)" \
		"Packager: $(MAINTAINER)" \
		"AutoReqProv: no" \
		"Suggests: git" \
		"%description" \
		"%{summary}." \
		"%install" \
		"cp -a $(RPM_TOP)/root/. %{buildroot}" \
		"%files" \
		"%dir /usr/share/doc/lsr" \
		"%dir /usr/share/licenses/lsr"
	find $(RPM_TOP)/root -type f -printf '/%P\n' >>$(RPM_TOP)/lsr.spec
	rpmbuild --quiet -bb --target $(RPM_ARCH) --define '_topdir $(RPM_TOP)' --define '_buildhost localhost' \
		--define '__os_install_post %{nil}' --define 'debug_package %{nil}' --define '_build_id_links none' $(RPM_TOP)/lsr.spec
	install -Dm644 -t $(DIST) $(RPM_TOP)/RPMS/*/*.rpm

clean:
	$(CARGO) clean --target-dir target
