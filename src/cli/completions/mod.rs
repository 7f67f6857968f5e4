//! The shells' completions, made from the table of options.

mod bash;
mod fish;
mod script;
mod zsh;

use super::settings::Shell;

pub fn script(shell: Shell) -> Vec<u8> {
    match shell {
        Shell::Bash => bash::script(),
        Shell::Zsh => zsh::script(),
        Shell::Fish => fish::script(),
    }
    .0
}
