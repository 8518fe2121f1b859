use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;

use crate::cli::desk::Desk;
use crate::cli::output::Output;
use crate::store::shown;

#[derive(clap::Args)]
pub struct Arguments {
    /// Write pbm.1 and a page for each command into this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub fn run(arguments: Arguments, _: &Desk, output: Output) -> Result<()> {
    let command = crate::cli::Arguments::command();
    if let Some(folder) = arguments.out {
        let written =
            std::fs::create_dir_all(&folder).and_then(|()| clap_mangen::generate_to(command, &folder));
        return written.with_context(|| format!("Cannot write the pages into {}", shown(&folder)));
    }
    let mut page = Vec::new();
    clap_mangen::Man::new(command).render(&mut page)?;
    output.print_bytes(&page)
}
