//! Nerd Font glyphs for `--icons`. The comments give their names in Nerd Fonts 3.

use rustc_hash::FxHashMap;

use crate::entry::{Entry, FileType};
use crate::text::path;

const FILE: char = '\u{f016}'; // fa-file_o
const DIRECTORY: char = '\u{e5ff}'; // custom-folder
const LINK: char = '\u{f481}'; // oct-file_symlink_file
const DEVICE: char = '\u{f0a0}'; // fa-hdd_o
const FIFO: char = '\u{f07e5}'; // md-pipe
const SOCKET: char = '\u{f1e6}'; // fa-plug

/// In lower case. `*.x` is an extension, `name/` a directory, and any other word a file's whole name.
#[rustfmt::skip]
const TABLE: &[(char, &str)] = &[
    ('\u{e61e}', "*.c *.h"), // custom-c
    ('\u{e61d}', "*.cc *.cpp *.cxx *.hh *.hpp *.hxx *.ino"), // custom-cpp
    ('\u{f031b}', "*.cs *.csproj *.csx *.sln"), // md-language_csharp
    ('\u{e7a8}', "*.rs *.rlib *.rmeta cargo.toml cargo.lock rustfmt.toml"), // dev-rust
    ('\u{e7a8}', ".rustfmt.toml"), // dev-rust
    ('\u{e627}', "*.go go.mod go.sum go.work"), // seti-go
    ('\u{e6a9}', "*.zig *.zon"), // seti-zig
    ('\u{e606}', "*.py *.pyc *.pyi *.pyx *.whl pyproject.toml requirements.txt"), // seti-python
    ('\u{e606}', "pipfile"), // seti-python
    ('\u{e678}', "*.ipynb"), // seti-notebook
    ('\u{e605}', "*.rb *.erb *.gem *.gemspec *.rake gemfile gemfile.lock rakefile"), // seti-ruby
    ('\u{e67e}', "*.pl *.pm *.pod"), // seti-perl
    ('\u{e608}', "*.php *.phar composer.json"), // seti-php
    ('\u{e620}', "*.lua *.luau"), // seti-lua
    ('\u{e66d}', "*.java *.class *.jar *.war pom.xml"), // seti-java
    ('\u{e634}', "*.kt *.kts"), // seti-kotlin
    ('\u{e68e}', "*.scala *.sbt"), // seti-scala
    ('\u{e660}', "*.gradle gradlew"), // seti-gradle
    ('\u{e642}', "*.clj *.cljs *.cljc *.edn"), // seti-clojure
    ('\u{e61f}', "*.hs *.lhs *.cabal"), // seti-haskell
    ('\u{e67a}', "*.ml *.mli"), // seti-ocaml
    ('\u{e65a}', "*.fs *.fsi *.fsx"), // seti-f_sharp
    ('\u{e62d}', "*.ex *.exs *.heex"), // seti-elixir
    ('\u{e7b1}', "*.erl *.hrl *.beam"), // dev-erlang
    ('\u{e62c}', "*.elm"), // seti-elm
    ('\u{e699}', "*.swift"), // seti-swift
    ('\u{e64c}', "*.dart"), // seti-dart
    ('\u{e624}', "*.jl"), // seti-julia
    ('\u{e68a}', "*.r *.rmd *.rds"), // seti-r
    ('\u{e677}', "*.nim"), // seti-nim
    ('\u{e651}', "*.d"), // seti-d
    ('\u{f121a}', "*.f *.f90 *.f95"), // md-language_fortran
    ('\u{e637}', "*.asm *.s *.nasm"), // seti-asm
    ('\u{f0627}', "*.lisp *.scm *.rkt *.el *.elc"), // md-lambda
    ('\u{e62b}', "*.vim .vimrc .viminfo"), // custom-vim
    ('\u{f313}', "*.nix flake.lock"), // linux-nixos
    ('\u{e69a}', "*.tf *.tfvars *.tfstate"), // seti-terraform
    ('\u{e6a1}', "*.wasm *.wat"), // seti-wasm
    ('\u{e60c}', "*.js *.cjs *.mjs"), // seti-javascript
    ('\u{e628}', "*.ts *.cts *.mts tsconfig.json"), // seti-typescript
    ('\u{e625}', "*.jsx *.tsx"), // seti-react
    ('\u{e6a0}', "*.vue"), // seti-vue
    ('\u{e697}', "*.svelte"), // seti-svelte
    ('\u{e71e}', "package.json package-lock.json .npmrc yarn.lock"), // dev-npm
    ('\u{e60e}', "*.html *.htm *.xhtml"), // seti-html
    ('\u{e614}', "*.css *.less"), // seti-css
    ('\u{e603}', "*.sass *.scss"), // seti-sass
    ('\u{e662}', "*.graphql *.gql"), // seti-graphql
    ('\u{f489}', "*.sh *.bash *.zsh *.fish *.ksh *.csh *.nu *.awk *.sed *.bat *.cmd"), // oct-terminal
    ('\u{f489}', "*.ps1 .bashrc .bash_profile .bash_history .bash_logout .profile"), // oct-terminal
    ('\u{f489}', ".zshrc .zshenv .zprofile configure"), // oct-terminal
    ('\u{e673}', "*.mk *.cmake *.ninja *.am *.ac *.m4 makefile gnumakefile"), // seti-makefile
    ('\u{e673}', "cmakelists.txt justfile meson.build"), // seti-makefile
    ('\u{eb0f}', "*.json *.jsonc *.jsonl *.json5 *.ndjson"), // cod-json
    ('\u{f05c0}', "*.xml *.xsd *.xsl *.xslt *.plist"), // md-xml
    ('\u{e615}', "*.toml *.yaml *.yml *.ini *.cfg *.conf *.env *.properties *.rc"), // seti-config
    ('\u{e615}', "*.service *.socket *.timer *.desktop .editorconfig config"), // seti-config
    ('\u{e609}', "*.md *.markdown *.mdx *.rst *.adoc *.org"), // seti-markdown
    ('\u{e69b}', "*.tex *.bib *.sty *.cls *.typ"), // seti-tex
    ('\u{f0f6}', "*.txt *.text *.log *.man *.nfo changelog authors todo"), // fa-file_text_o
    ('\u{f02d}', "*.epub *.mobi *.azw3 *.djvu readme readme.md readme.rst readme.txt"), // fa-book
    ('\u{e60a}', "license license.md license.txt licence copying notice"), // seti-license
    ('\u{f1c1}', "*.pdf *.ps *.eps"), // fa-file_pdf_o
    ('\u{f1c2}', "*.doc *.docx *.odt *.rtf"), // fa-file_word_o
    ('\u{f1c3}', "*.xls *.xlsx *.ods *.csv *.tsv"), // fa-file_excel_o
    ('\u{f1c4}', "*.ppt *.pptx *.odp"), // fa-file_powerpoint_o
    ('\u{f021f}', "*.png *.jpg *.jpeg *.gif *.webp *.avif *.heic *.jxl *.bmp *.ico"), // md-file_image
    ('\u{f021f}', "*.svg *.tif *.tiff *.psd *.xcf *.dng *.cr2 *.nef *.ppm *.xpm"), // md-file_image
    ('\u{f075a}', "*.mp3 *.flac *.ogg *.oga *.opus *.wav *.aac *.m4a *.aiff *.wma"), // md-music
    ('\u{f075a}', "*.mid *.midi *.m3u"), // md-music
    ('\u{f008}', "*.mp4 *.mkv *.webm *.avi *.mov *.m4v *.mpg *.mpeg *.wmv *.flv"), // fa-film
    ('\u{f008}', "*.ogv"), // fa-film
    ('\u{f0a16}', "*.srt *.vtt *.ass"), // md-subtitles
    ('\u{f1c6}', "*.zip *.tar *.gz *.tgz *.bz2 *.tbz *.xz *.txz *.zst *.lz *.lz4"), // fa-file_zipper
    ('\u{f1c6}', "*.lzma *.7z *.rar *.cpio *.br"), // fa-file_zipper
    ('\u{f487}', "*.deb *.rpm *.apk *.appimage *.flatpak *.snap *.msi *.pkg *.crate"), // oct-package
    ('\u{f0a0}', "*.iso *.img *.dmg *.qcow2 *.vdi *.vmdk"), // fa-hdd_o
    ('\u{f031}', "*.ttf *.otf *.ttc *.woff *.woff2"), // fa-font
    ('\u{f1c0}', "*.sql *.db *.sqlite *.sqlite3 *.parquet"), // fa-database
    ('\u{f471}', "*.o *.a *.so *.ko *.dll *.exe *.bin *.elf *.dylib *.obj"), // oct-file_binary
    ('\u{f084}', "*.pem *.key *.pub *.crt *.cer *.csr *.p12 *.gpg *.asc *.sig *.kdbx"), // fa-key
    ('\u{f084}', "authorized_keys known_hosts id_rsa id_ed25519"), // fa-key
    ('\u{f023}', "*.lock"), // fa-lock
    ('\u{f440}', "*.diff *.patch"), // oct-diff
    ('\u{f1da}', "*.bak *.old *.orig *.swp *.tmp"), // fa-history
    ('\u{f0e0}', "*.eml *.mbox"), // fa-envelope
    ('\u{f073}', "*.ics"), // fa-calendar_days
    ('\u{f1ab}', "*.po *.pot *.mo"), // fa-language
    ('\u{f1b2}', "*.stl *.blend *.gltf *.glb"), // fa-cube
    ('\u{f076}', "*.torrent"), // fa-magnet
    ('\u{e702}', ".gitignore .gitattributes .gitmodules .gitconfig .mailmap"), // dev-git
    ('\u{f308}', "*.dockerfile dockerfile containerfile .dockerignore compose.yaml"), // linux-docker
    ('\u{f308}', "docker-compose.yml"), // linux-docker
    ('\u{e5fb}', ".git/"), // custom-folder_git_branch
    ('\u{e5fd}', ".github/"), // custom-folder_github
    ('\u{e5fa}', "node_modules/"), // custom-folder_npm
    ('\u{e5fc}', ".config/ etc/"), // custom-folder_config
    ('\u{f08ac}', ".ssh/ .gnupg/"), // md-folder_key
    ('\u{f024d}', "downloads/"), // md-folder_download
    ('\u{f024f}', "pictures/"), // md-folder_image
    ('\u{f1359}', "music/"), // md-folder_music
    ('\u{f19fa}', "videos/"), // md-folder_play
    ('\u{f108}', "desktop/"), // fa-desktop
    ('\u{f19f6}', "documents/ docs/"), // md-folder_file
    ('\u{f10b5}', "home/"), // md-folder_home
];

/// No word of the table is longer.
const LONGEST_WORD: usize = 24;

pub struct Icons(FxHashMap<&'static [u8], char>);

impl Icons {
    pub fn new() -> Self {
        let mut by_word = FxHashMap::default();
        for &(glyph, words) in TABLE {
            by_word.extend(
                words
                    .as_bytes()
                    .split(|&byte| byte == b' ')
                    .map(|word| (word, glyph)),
            );
        }
        Self(by_word)
    }

    pub fn of(&self, entry: &Entry<'_>) -> char {
        let name = path::split(entry.name.strip_suffix(b"/").unwrap_or(entry.name)).1;
        let by_extension =
            || self.find([b"*", &name[name.iter().rposition(|&byte| byte == b'.')?..]]);
        match entry.mode.kind() {
            FileType::Directory => self.find([name, b"/"]).unwrap_or(DIRECTORY),
            FileType::Symlink => LINK,
            FileType::BlockDevice | FileType::CharacterDevice => DEVICE,
            FileType::Fifo => FIFO,
            FileType::Socket => SOCKET,
            FileType::RegularFile | FileType::Unknown => {
                self.find([name, b""]).or_else(by_extension).unwrap_or(FILE)
            }
        }
    }

    /// Looks up the word that two parts make, whatever its case.
    fn find(&self, [first, second]: [&[u8]; 2]) -> Option<char> {
        let mut buffer = [0; LONGEST_WORD];
        let word = buffer.get_mut(..first.len() + second.len())?;
        word.iter_mut()
            .zip(first.iter().chain(second))
            .for_each(|(slot, byte)| *slot = byte.to_ascii_lowercase());
        self.0.get(&*word).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_unique_and_can_be_found() {
        let icons = Icons::new();
        let words: Vec<_> = TABLE
            .iter()
            .flat_map(|&(glyph, words)| words.split(' ').map(move |word| (word, glyph)))
            .collect();
        assert!(words.len() >= 300 && words.len() == icons.0.len());
        for (word, glyph) in words {
            assert_eq!(
                icons.find([word.to_uppercase().as_bytes(), b""]),
                Some(glyph),
                "{word}"
            );
        }
    }
}
