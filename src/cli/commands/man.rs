use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use clap::CommandFactory;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::cli::context::Context;
use crate::cli::destination::{Destination, outside_the_store};
use crate::cli::failure::STATUSES;
use crate::cli::source::is_standard_stream;
use crate::store::shown;

#[derive(clap::Args)]
pub struct Arguments {
    /// Write pbm.1 and a page for each command into this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let mut command = crate::cli::Arguments::command().disable_help_subcommand(true);
    command.build();
    match arguments.out.filter(|folder| !is_standard_stream(folder)) {
        Some(folder) => write_pages(&command, &folder, context),
        None => context.output.print_bytes(&page(&Man::new(command))?),
    }
}

fn write_pages(command: &clap::Command, folder: &Path, context: &Context) -> Result<()> {
    std::fs::create_dir_all(outside_the_store(folder, context)?)
        .with_context(|| format!("Cannot write the pages into {}", shown(folder)))?;
    for each in std::iter::once(command).chain(command.get_subcommands()) {
        let man = Man::new(each.clone());
        Destination::checked(&folder.join(man.get_filename()), context)?
            .write(&page(&man)?, context.output)?;
    }
    Ok(())
}

fn page(man: &Man) -> Result<Vec<u8>> {
    let mut page = Vec::new();
    man.render(&mut page)?;
    let mut statuses = Roff::new();
    statuses.control("SH", ["EXIT STATUS"]);
    for (status, (meaning, _)) in STATUSES.iter().enumerate() {
        statuses.control("TP", []).text([bold(status.to_string())]).text([roman(*meaning)]);
    }
    statuses.to_writer(&mut page)?;
    Ok(page)
}
