use std::ffi::OsString;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, open};
use crate::cli::remedy;
use crate::cli::report::WIDTH;
use crate::player::{Notebook, OpenGame};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    /// The new note, or "" to remove it. With none, the note is printed
    #[arg(value_name = "TEXT")]
    words: Vec<String>,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let opened = open(&arguments.log, context).await?;
    if !arguments.words.is_empty() {
        context.player.set_note(&opened, &arguments.words.join(" ")).await?;
    }
    let notebook = context.player.notebook(&opened).await?;
    if notebook.note.is_none() {
        context.output.advise("This game has no note. To write one: pbm note <log> <text>");
    }
    context.output.report(|| &notebook, || text_of(&notebook))
}

/// The notebook, to stand under a board. The board matters more, so one that cannot be read is only warned of.
pub async fn under_the_board(opened: &OpenGame, context: &Context) -> Notebook {
    let notebook = context.player.notebook(opened).await;
    notebook.inspect_err(|error| context.output.warn(&remedy::for_error(error))).unwrap_or_default()
}

pub fn text_of(notebook: &Notebook) -> String {
    let options = textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    notebook.paragraphs().map(|paragraph| textwrap::fill(&paragraph, &options) + "\n").collect()
}
