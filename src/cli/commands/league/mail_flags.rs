//! What the sending flags say that a league's command needs for itself.

use std::path::PathBuf;

use clap::{ArgMatches, Command, FromArgMatches};

/// It adds no flag. It must stand before the sending flags, which use their values up.
pub struct MailFlagsView {
    pub is_mail: bool,
    pub out: Option<PathBuf>,
    /// Unless there are copies too.
    pub only_recipient: Option<String>,
}

impl FromArgMatches for MailFlagsView {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self {
            is_mail: matches.contains_id("by_mail"),
            out: matches.get_one("out").cloned(),
            only_recipient: matches.get_one("to").cloned().filter(|_| !matches.contains_id("cc")),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|view| *self = view)
    }
}

impl clap::Args for MailFlagsView {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
