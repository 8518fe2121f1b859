use anyhow::Result;
use serde_json::{Value, json};

use crate::cli::context::Context;
use crate::cli::listing::{checked_listing, unreadable_facts};
use crate::cli::table::table;
use crate::log::PublicKey;
use crate::player::Tally;

#[derive(clap::Args)]
pub struct Arguments {}

pub async fn run(_: Arguments, context: &Context) -> Result<()> {
    let listing = checked_listing(context).await?;
    let own_keys = context.player.public_keys().await?;
    let contacts = context.contacts();
    let standings = listing.standings();
    let facts = |(key, tally): &(PublicKey, Tally)| {
        json!({
            "key": key.to_string(),
            "name": contacts.name_of(*key),
            "played": tally.played(),
            "won": tally.won,
            "drawn": tally.drawn,
            "lost": tally.lost,
        })
    };
    let row = |(key, tally): &(PublicKey, Tally)| {
        let name = if own_keys.contains(key) { "you".to_owned() } else { contacts.describe(*key) };
        let [played, won, drawn, lost] =
            [tally.played(), tally.won, tally.drawn, tally.lost].map(|it| it.to_string());
        [name, played, won, drawn, lost]
    };
    context.output.report(
        || json!({"players": standings.iter().map(facts).collect::<Value>(), "unreadable": unreadable_facts(&listing)}),
        || match standings.is_empty() {
            true => "No stored game between two players has ended yet. pbm import adds other people's.\n".to_owned(),
            false => table(["PLAYER", "PLAYED", "WON", "DRAWN", "LOST"], standings.iter().map(row)),
        },
    )
}
