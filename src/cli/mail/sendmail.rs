//! The program that sends a mail. It runs with no shell, and its arguments are the player's own words alone.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};

use anyhow::{Result, anyhow};

use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::notation::printable;

/// How much of what a sender prints is kept for the reason of its failure.
const LONGEST_REASON: u64 = 1000;

pub struct Sendmail {
    program: String,
    arguments: Vec<String>,
}

impl Sendmail {
    /// Splits a command at its spaces and quotes, as a Unix shell would, and expands nothing.
    pub fn parse(command: &str) -> Result<Self, Failure> {
        let unclosed =
            || Failure::usage("The command for --sendmail has a quote or a backslash that is not closed.");
        let mut words = shlex::split(command).ok_or_else(unclosed)?.into_iter();
        let program =
            words.next().ok_or_else(|| Failure::usage("The command for --sendmail names no program."))?;
        Ok(Self { program, arguments: words.collect() })
    }

    pub async fn of_this_machine(context: &Context) -> Result<Self> {
        let command = context.player.machine_settings().await?.sendmail.ok_or_else(|| {
            Failure::usage(
                "--send needs a program that sends mail. Name it once, as in: pbm id --sendmail 'msmtp -t'",
            )
        })?;
        Ok(Self::parse(&command)?)
    }

    /// Succeeds only if the program exits with 0.
    pub fn send(&self, mail: &str) -> Result<()> {
        let program = printable(self.program.chars());
        let (status, said) = self.run(mail).map_err(|error| anyhow!("Cannot run {program}: {error}."))?;
        let lines = said.lines().map(|line| format!("\n    {}", printable(line.trim().chars())));
        match status.success() {
            true => Ok(()),
            false => Err(anyhow!("{program} failed ({status}).{}", lines.collect::<String>())),
        }
    }

    /// Files stand in for pipes, so that the program never gets half a mail, and neither side can block the other.
    fn run(&self, mail: &str) -> io::Result<(ExitStatus, String)> {
        let (mut input, mut output) = (tempfile::tempfile()?, tempfile::tempfile()?);
        // A sender takes the system's own line ends, and some would double the carriage returns.
        input.write_all(mail.replace("\r\n", if cfg!(windows) { "\r\n" } else { "\n" }).as_bytes())?;
        input.rewind()?;
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).stdin(input).stdout(output.try_clone()?).stderr(output.try_clone()?);
        let status = command.status()?;
        let mut said = Vec::new();
        // The status decides, even if the reason cannot be read.
        let _ = output.rewind().and_then(|()| output.take(LONGEST_REASON).read_to_end(&mut said));
        Ok((status, String::from_utf8_lossy(&said).into_owned()))
    }
}

/// Waits until no other run is sending from this store, and holds them back until the file is dropped.
pub fn turn_to_send(context: &Context) -> Option<File> {
    let path = context.player.storage().path_of("sending-lock")?;
    let file = File::options().create(true).append(true).read(true).open(path).ok()?;
    file.lock().ok().map(|()| file)
}
