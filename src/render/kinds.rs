//! What a name says about a file: its kind, which gives it a colour, and its glyph in a Nerd Font.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::bytes::path;
use crate::entry::{FileType, Mode};
use crate::text::theme::Role;
use Kind::{Archive, Audio, Build, Document, Image, Plain, Source, Temporary, Video};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Source,
    Build,
    Document,
    Image,
    Audio,
    Video,
    Archive,
    Temporary,
    Plain,
}

/// Each kind's name, its colour and its emoji, in the order of [`Kind`]. Each emoji is wide without
/// a variation selector, so terminals agree on its width.
const KINDS: [(&str, Option<Role>, char); 9] = [
    ("source", Some(Role::Source), '📜'),
    ("build", Some(Role::Build), '🔧'),
    ("document", Some(Role::Document), '📝'),
    ("image", Some(Role::Image), '🎨'),
    ("audio", Some(Role::Audio), '🎵'),
    ("video", Some(Role::Video), '🎬'),
    ("archive", Some(Role::Archive), '📦'),
    ("temporary", Some(Role::Temporary), '⏳'),
    ("other", None, '📄'),
];

impl Kind {
    fn name(self) -> &'static str {
        KINDS[self as usize].0
    }

    pub fn role(self) -> Option<Role> {
        KINDS[self as usize].1
    }

    pub fn emoji(self) -> char {
        KINDS[self as usize].2
    }
}

pub struct KnownName {
    pub glyph: char,
    pub kind: Kind,
    /// The names that the row applies to, in lower case and separated by spaces. `*.x` is an
    /// extension, `name/` a directory, and any other word a whole name.
    words: &'static str,
}

const fn row(glyph: char, kind: Kind, words: &'static str) -> KnownName {
    KnownName { glyph, kind, words }
}

/// The comments give the names of the glyphs in Nerd Fonts 3.
#[rustfmt::skip]
static TABLE: &[KnownName] = &[
    row('\u{e61e}', Source, "*.c *.h *.m"), // custom-c
    row('\u{e61d}', Source, "*.cc *.cpp *.cxx *.hh *.hpp *.hxx *.ino"), // custom-cpp
    row('\u{f031b}', Source, "*.cs *.csx"), // md-language_csharp
    row('\u{e7a8}', Source, "*.rs"), // dev-rust
    row('\u{e627}', Source, "*.go"), // seti-go
    row('\u{e6a9}', Source, "*.zig *.zon"), // seti-zig
    row('\u{e606}', Source, "*.py *.pyi *.pyx"), // seti-python
    row('\u{e678}', Source, "*.ipynb"), // seti-notebook
    row('\u{e605}', Source, "*.rb *.erb *.rake"), // seti-ruby
    row('\u{e67e}', Source, "*.pl *.pm *.pod"), // seti-perl
    row('\u{e608}', Source, "*.php"), // seti-php
    row('\u{e620}', Source, "*.lua *.luau"), // seti-lua
    row('\u{e66d}', Source, "*.java"), // seti-java
    row('\u{e634}', Source, "*.kt *.kts"), // seti-kotlin
    row('\u{e68e}', Source, "*.scala"), // seti-scala
    row('\u{e642}', Source, "*.clj *.cljs *.cljc *.edn"), // seti-clojure
    row('\u{e61f}', Source, "*.hs *.lhs"), // seti-haskell
    row('\u{e67a}', Source, "*.ml *.mli"), // seti-ocaml
    row('\u{e65a}', Source, "*.fs *.fsi *.fsx"), // seti-f_sharp
    row('\u{e62d}', Source, "*.ex *.exs *.heex"), // seti-elixir
    row('\u{e7b1}', Source, "*.erl *.hrl"), // dev-erlang
    row('\u{e62c}', Source, "*.elm"), // seti-elm
    row('\u{e699}', Source, "*.swift"), // seti-swift
    row('\u{e64c}', Source, "*.dart"), // seti-dart
    row('\u{e624}', Source, "*.jl"), // seti-julia
    row('\u{e68a}', Source, "*.r *.rmd"), // seti-r
    row('\u{e677}', Source, "*.nim"), // seti-nim
    row('\u{f121a}', Source, "*.f *.f90 *.f95"), // md-language_fortran
    row('\u{e637}', Source, "*.asm *.s *.nasm"), // seti-asm
    row('\u{f0627}', Source, "*.lisp *.scm *.rkt *.el"), // md-lambda
    row('\u{e62b}', Source, "*.vim"), // custom-vim
    row('\u{f313}', Source, "*.nix"), // linux-nixos
    row('\u{e69a}', Source, "*.tf *.tfvars"), // seti-terraform
    row('\u{e6a1}', Source, "*.wat"), // seti-wasm
    row('\u{e60c}', Source, "*.js *.cjs *.mjs"), // seti-javascript
    row('\u{e628}', Source, "*.ts *.cts *.mts"), // seti-typescript
    row('\u{e625}', Source, "*.jsx *.tsx"), // seti-react
    row('\u{e6a0}', Source, "*.vue"), // seti-vue
    row('\u{e697}', Source, "*.svelte"), // seti-svelte
    row('\u{e60e}', Source, "*.html *.htm *.xhtml"), // seti-html
    row('\u{e614}', Source, "*.css *.less"), // seti-css
    row('\u{e603}', Source, "*.sass *.scss"), // seti-sass
    row('\u{e662}', Source, "*.graphql *.gql"), // seti-graphql
    row('\u{f489}', Source, "*.sh *.bash *.zsh *.fish *.ksh *.csh *.nu *.awk *.sed *.bat *.cmd *.ps1"), // oct-terminal
    row('\u{e62f}', Source, "*.cr"), // seti-crystal
    row('\u{f121}', Source, "*.proto *.v *.sv *.vhd *.cu *.glsl *.sol *.astro *.groovy *.pas *.tcl"), // fa-code
    row('\u{f031b}', Build, "*.csproj *.sln"), // md-language_csharp
    row('\u{e7a8}', Build, "cargo.toml build.rs"), // dev-rust
    row('\u{e627}', Build, "go.mod go.work"), // seti-go
    row('\u{e606}', Build, "pyproject.toml requirements.txt pipfile setup.py tox.ini"), // seti-python
    row('\u{e605}', Build, "*.gemspec gemfile rakefile"), // seti-ruby
    row('\u{e608}', Build, "composer.json"), // seti-php
    row('\u{e66d}', Build, "pom.xml"), // seti-java
    row('\u{e68e}', Build, "*.sbt"), // seti-scala
    row('\u{e660}', Build, "*.gradle gradlew"), // seti-gradle
    row('\u{e61f}', Build, "*.cabal"), // seti-haskell
    row('\u{e628}', Build, "tsconfig.json"), // seti-typescript
    row('\u{e71e}', Build, "package.json"), // dev-npm
    row('\u{f489}', Build, "configure"), // oct-terminal
    row('\u{e673}', Build, "*.mk *.cmake *.ninja *.am *.ac *.m4 makefile gnumakefile cmakelists.txt justfile"), // seti-makefile
    row('\u{e673}', Build, "meson.build *.bazel *.bzl build.zig kbuild"), // seti-makefile
    row('\u{f308}', Build, "*.dockerfile dockerfile containerfile compose.yaml docker-compose.yml compose.yml"), // linux-docker
    row('\u{f308}', Build, "docker-compose.yaml"), // linux-docker
    row('\u{f296}', Build, ".gitlab-ci.yml"), // fa-gitlab
    row('\u{e609}', Document, "*.md *.markdown *.mdx *.rst *.adoc *.org"), // seti-markdown
    row('\u{e69b}', Document, "*.tex *.bib *.sty *.cls *.typ"), // seti-tex
    row('\u{f0f6}', Document, "*.txt *.text *.man *.nfo changelog authors todo changelog.md"), // fa-file_text_o
    row('\u{f02d}', Document, "*.epub *.mobi *.azw3 *.djvu readme readme.md readme.rst readme.txt"), // fa-book
    row('\u{f1c1}', Document, "*.pdf *.ps *.eps"), // fa-file_pdf_o
    row('\u{f1c2}', Document, "*.doc *.docx *.odt *.rtf"), // fa-file_word_o
    row('\u{f1c3}', Document, "*.xls *.xlsx *.ods *.csv *.tsv"), // fa-file_excel_o
    row('\u{f1c4}', Document, "*.ppt *.pptx *.odp"), // fa-file_powerpoint_o
    row('\u{f021f}', Image, "*.png *.jpg *.jpeg *.gif *.webp *.avif *.heic *.jxl *.bmp *.ico *.svg *.tif *.tiff"), // md-file_image
    row('\u{f021f}', Image, "*.psd *.xcf *.dng *.cr2 *.nef *.ppm *.xpm"), // md-file_image
    row('\u{f075a}', Audio, "*.mp3 *.flac *.ogg *.oga *.opus *.wav *.aac *.m4a *.aiff *.wma *.mid *.midi *.m3u"), // md-music
    row('\u{f008}', Video, "*.mp4 *.mkv *.webm *.avi *.mov *.m4v *.mpg *.mpeg *.wmv *.flv *.ogv"), // fa-film
    row('\u{e606}', Archive, "*.whl"), // seti-python
    row('\u{e605}', Archive, "*.gem"), // seti-ruby
    row('\u{e608}', Archive, "*.phar"), // seti-php
    row('\u{e66d}', Archive, "*.jar *.war"), // seti-java
    row('\u{f1c6}', Archive, "*.zip *.tar *.gz *.tgz *.bz2 *.tbz *.xz *.txz *.zst *.lz *.lz4 *.lzma *.7z *.rar"), // fa-file_zipper
    row('\u{f1c6}', Archive, "*.cpio *.br"), // fa-file_zipper
    row('\u{f487}', Archive, "*.deb *.rpm *.apk *.appimage *.flatpak *.snap *.msi *.pkg *.crate"), // oct-package
    row('\u{f0a0}', Archive, "*.iso *.img *.dmg"), // fa-hdd_o
    row('\u{e7a8}', Temporary, "*.rlib *.rmeta"), // dev-rust
    row('\u{e606}', Temporary, "*.pyc"), // seti-python
    row('\u{e66d}', Temporary, "*.class"), // seti-java
    row('\u{e7b1}', Temporary, "*.beam"), // dev-erlang
    row('\u{f0627}', Temporary, "*.elc"), // md-lambda
    row('\u{f471}', Temporary, "*.o *.obj"), // oct-file_binary
    row('\u{f1da}', Temporary, "*.bak *.old *.orig *.swp *.tmp *.swo *.part *.rej *.crdownload"), // fa-history
    row('\u{f1ab}', Temporary, "*.mo"), // fa-language
    row('\u{e7a8}', Plain, "cargo.lock rustfmt.toml .rustfmt.toml rust-toolchain.toml clippy.toml .cargo/"), // dev-rust
    row('\u{e627}', Plain, "go.sum"), // seti-go
    row('\u{e606}', Plain, "uv.lock poetry.lock .venv/ venv/"), // seti-python
    row('\u{e605}', Plain, "gemfile.lock"), // seti-ruby
    row('\u{e68a}', Plain, "*.rds"), // seti-r
    row('\u{e651}', Plain, "*.d"), // seti-d
    row('\u{e62b}', Plain, ".vimrc .viminfo"), // custom-vim
    row('\u{f313}', Plain, "flake.lock"), // linux-nixos
    row('\u{e69a}', Plain, "*.tfstate"), // seti-terraform
    row('\u{e6a1}', Plain, "*.wasm"), // seti-wasm
    row('\u{e71e}', Plain, "package-lock.json .npmrc yarn.lock pnpm-lock.yaml .nvmrc"), // dev-npm
    row('\u{f489}', Plain, ".bashrc .bash_profile .bash_history .bash_logout .profile .zshrc .zshenv .zprofile"), // oct-terminal
    row('\u{f19fc}', Plain, "bin/ scripts/"), // md-folder_wrench
    row('\u{eb0f}', Plain, "*.json *.jsonc *.jsonl *.json5 *.ndjson"), // cod-json
    row('\u{f05c0}', Plain, "*.xml *.xsd *.xsl *.xslt *.plist"), // md-xml
    row('\u{e615}', Plain, "*.toml *.yaml *.yml *.ini *.cfg *.conf *.env *.properties *.rc *.service *.socket"), // seti-config
    row('\u{e615}', Plain, "*.timer *.desktop .editorconfig config"), // seti-config
    row('\u{f0f6}', Plain, "*.log"), // fa-file_text_o
    row('\u{e60a}', Plain, "license license.md license.txt licence copying notice license-mit license-apache"), // seti-license
    row('\u{f0a16}', Plain, "*.srt *.vtt *.ass"), // md-subtitles
    row('\u{f0a0}', Plain, "*.qcow2 *.vdi *.vmdk"), // fa-hdd_o
    row('\u{f031}', Plain, "*.ttf *.otf *.ttc *.woff *.woff2"), // fa-font
    row('\u{f1c0}', Plain, "*.sql *.db *.sqlite *.sqlite3 *.parquet"), // fa-database
    row('\u{f471}', Plain, "*.a *.so *.ko *.dll *.exe *.bin *.elf *.dylib"), // oct-file_binary
    row('\u{f084}', Plain, "*.pem *.key *.pub *.crt *.cer *.csr *.p12 *.gpg *.asc *.sig *.kdbx authorized_keys"), // fa-key
    row('\u{f084}', Plain, "known_hosts id_rsa id_ed25519"), // fa-key
    row('\u{f023}', Plain, "*.lock"), // fa-lock
    row('\u{f440}', Plain, "*.diff *.patch"), // oct-diff
    row('\u{f0e0}', Plain, "*.eml *.mbox"), // fa-envelope
    row('\u{f073}', Plain, "*.ics"), // fa-calendar_days
    row('\u{f1ab}', Plain, "*.po *.pot"), // fa-language
    row('\u{f1b2}', Plain, "*.stl *.blend *.gltf *.glb"), // fa-cube
    row('\u{f076}', Plain, "*.torrent"), // fa-magnet
    row('\u{e702}', Plain, ".gitignore .gitattributes .gitmodules .gitconfig .mailmap .gitkeep"), // dev-git
    row('\u{f308}', Plain, ".dockerignore"), // linux-docker
    row('\u{e5fb}', Plain, ".git/"), // custom-folder_git_branch
    row('\u{e5fd}', Plain, ".github/"), // custom-folder_github
    row('\u{e5fa}', Plain, "node_modules/"), // custom-folder_npm
    row('\u{e5fc}', Plain, ".config/ etc/"), // custom-folder_config
    row('\u{f08ac}', Plain, ".ssh/ .gnupg/"), // md-folder_key
    row('\u{f024d}', Plain, "downloads/"), // md-folder_download
    row('\u{f024f}', Plain, "pictures/ images/ assets/"), // md-folder_image
    row('\u{f1359}', Plain, "music/"), // md-folder_music
    row('\u{f19fa}', Plain, "videos/"), // md-folder_play
    row('\u{f108}', Plain, "desktop/"), // fa-desktop
    row('\u{f19f6}', Plain, "documents/ docs/ doc/"), // md-folder_file
    row('\u{f10b5}', Plain, "home/"), // md-folder_home
    row('\u{e655}', Plain, ".eslintrc .eslintrc.json eslint.config.js"), // seti-eslint
    row('\u{f08de}', Plain, "src/"), // md-folder_edit
    row('\u{f107f}', Plain, "target/ build/ dist/ out/"), // md-folder_cog
    row('\u{f0aba}', Plain, "tmp/ .cache/ __pycache__/"), // md-folder_clock
    row('\u{f197e}', Plain, "test/ tests/"), // md-folder_check
    row('\u{e70c}', Plain, ".vscode/"), // dev-visualstudio
];

/// Editors' backup files: `name~` and `#name#`.
static BACKUP: KnownName = row('\u{f1da}', Temporary, "");

/// No word of `TABLE` is longer than this.
const LONGEST_WORD: usize = 24;

/// A name without the directories that an operand or a link's target can have before it.
pub fn base_name(name: &[u8]) -> &[u8] {
    path::split(name.strip_suffix(b"/").unwrap_or(name)).1
}

/// The extension of a path's last name, with its dot. A leading dot does not start an extension.
pub fn extension(path: &[u8]) -> Option<&[u8]> {
    let name = base_name(path);
    let dot = name.iter().rposition(|&byte| byte == b'.')?;
    (dot > 0 && dot + 1 < name.len()).then(|| &name[dot..])
}

pub fn identify(name: &[u8], kind: FileType) -> Option<&'static KnownName> {
    let name = base_name(name);
    match kind {
        FileType::Directory => find(name, b"/"),
        FileType::RegularFile | FileType::Unknown => of_file(name),
        _ => None,
    }
}

/// The value of the field `kind`.
pub fn word_for(path: &[u8], mode: Mode) -> &'static str {
    match mode.kind() {
        FileType::RegularFile => kind_of(path).name(),
        FileType::Directory | FileType::Unknown => mode.type_name(),
        FileType::Symlink => "link",
        _ => "special",
    }
}

/// The kind of the plain file at `path`.
pub fn kind_of(path: &[u8]) -> Kind {
    of_file(base_name(path)).map_or(Plain, |known| known.kind)
}

fn of_file(name: &[u8]) -> Option<&'static KnownName> {
    if let [.., b'~'] | [b'#', .., b'#'] = name {
        return Some(&BACKUP);
    }
    find(name, b"").or_else(|| {
        let dot = name.iter().rposition(|&byte| byte == b'.')?;
        find(b"*", &name[dot..])
    })
}

/// Looks up the concatenation of `first` and `second`, ignoring case.
fn find(first: &[u8], second: &[u8]) -> Option<&'static KnownName> {
    let mut buffer = [0; LONGEST_WORD];
    let word = buffer.get_mut(..first.len() + second.len())?;
    word[..first.len()].copy_from_slice(first);
    word[first.len()..].copy_from_slice(second);
    word.make_ascii_lowercase();
    index().get(&*word).copied()
}

fn index() -> &'static FxHashMap<&'static [u8], &'static KnownName> {
    static INDEX: OnceLock<FxHashMap<&[u8], &KnownName>> = OnceLock::new();
    INDEX.get_or_init(|| {
        let mut index = FxHashMap::default();
        index.reserve(4 * TABLE.len());
        for known in TABLE {
            for word in known.words.as_bytes().split(|&byte| byte == b' ') {
                index.insert(word, known);
            }
        }
        index
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_unique_and_can_be_found() {
        for known in TABLE {
            for word in known.words.split(' ') {
                let found = find(word.to_uppercase().as_bytes(), b"");
                assert!(
                    found.is_some_and(|found| std::ptr::eq(found, known)),
                    "{word}"
                );
            }
        }
        assert!(index().len() >= 400);
    }
}
