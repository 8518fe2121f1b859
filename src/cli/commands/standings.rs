use anyhow::Result;
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::listing::{Unreadable, checked, unreadable_facts};
use crate::cli::table::table;
use crate::player::{StandingsRow, Tally};

#[derive(clap::Args)]
pub struct Arguments {}

#[derive(Serialize)]
struct Facts<'a> {
    players: Vec<PlayerFacts>,
    unreadable: Vec<Unreadable<'a>>,
}

#[derive(Serialize)]
struct PlayerFacts {
    key: String,
    name: Option<String>,
    played: u32,
    #[serde(flatten)]
    tally: Tally,
}

pub async fn run(_: Arguments, context: &Context) -> Result<()> {
    let listing = checked(context.player.list_all().await?, context);
    let standings = listing.standings_rows();
    let facts = |&StandingsRow { key, tally, .. }: &StandingsRow| PlayerFacts {
        key: key.to_string(),
        name: context.contacts().name_of(key),
        played: tally.played(),
        tally,
    };
    let row = |StandingsRow { name, tally, .. }: &StandingsRow| {
        let [played, won, drawn, lost] =
            [tally.played(), tally.won, tally.drawn, tally.lost].map(|it| it.to_string());
        [name.clone(), played, won, drawn, lost]
    };
    context.output.report(
        || Facts { players: standings.iter().map(facts).collect(), unreadable: unreadable_facts(&listing) },
        || match standings.is_empty() {
            true => "No stored game between two players has ended yet. pbm import adds other people's.\n"
                .to_owned(),
            false => table(["PLAYER", "PLAYED", "WON", "DRAWN", "LOST"], standings.iter().map(row)),
        },
    )
}
