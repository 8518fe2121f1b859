use std::ffi::OsString;

use anyhow::Result;
use serde_json::json;

use crate::cli::context::Context;
use crate::cli::input::{LOG_HELP, open};
use crate::cli::mail::MailFlags;
use crate::cli::sending::Spelling;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = LOG_HELP)]
    log: OsString,
    #[command(flatten)]
    spelling: Spelling,
    #[command(flatten)]
    mail: MailFlags,
}

pub async fn run(arguments: Arguments, context: &Context) -> Result<()> {
    let opened = open(&arguments.log, context).await?;
    match arguments.mail.outbox(context)? {
        Some(outbox) => outbox.write(&opened, arguments.spelling, json!({}), context),
        None => arguments.spelling.print(opened.game(), opened.notices(), context.output),
    }
}
