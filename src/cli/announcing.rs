//! Handing a league to its members.

use anyhow::Result;
use serde::Serialize;

use super::context::Context;
use super::sending::{Announcement, Sender};
use crate::league::Table;

pub fn members_of(table: &Table) -> String {
    let names: Vec<&str> = table.roster.members.iter().map(|member| member.name.as_str()).collect();
    let has_comma = names.iter().any(|name| name.contains(','));
    format!("Its members are {}.", names.join(if has_comma { "; " } else { ", " }))
}

/// Hands over the league with all its rulings, as one text.
pub async fn announce(
    table: &Table,
    facts: impl Serialize,
    sender: Sender<'_>,
    context: &Context,
) -> Result<()> {
    let announcement = Announcement {
        subject: format!("{}: a league of {}", table.name(), table.roster.rules.title()),
        words: format!(
            "This is the league {}: {}.\n{}\n\n\
             It is played with pbm, which needs no account and no server. To see the table and the games that you \
             have to start, open what follows in the pbm page, or give this mail to pbm league show.",
            table.name(),
            table.terms(),
            members_of(table)
        ),
        text: table.text(),
        recipients: table.recipients(context.contacts()),
    };
    sender.announce(&announcement, facts, context).await
}
