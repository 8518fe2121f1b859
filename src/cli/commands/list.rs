use anyhow::Result;
use serde::Serialize;

use crate::cli::context::Context;
use crate::cli::leagues::to_start;
use crate::cli::listing::{ListedGame, Unreadable, facts, listing_with_leagues, table_of, unreadable_facts};
use crate::notation::counted;

#[derive(clap::Args)]
pub struct Arguments {}

#[derive(Serialize)]
struct Facts<'a> {
    games: Vec<ListedGame<'a>>,
    unreadable: Vec<Unreadable<'a>>,
}

pub async fn run(_: Arguments, context: &Context) -> Result<()> {
    let (listing, leagues) = listing_with_leagues(context).await?;
    let contacts = context.contacts();
    let json = || Facts {
        games: listing.games.iter().map(|game| facts(game, contacts, &leagues)).collect(),
        unreadable: unreadable_facts(&listing),
    };
    let text = || {
        let damage = format!("{} cannot be read.\n", counted(listing.unreadable.len(), "stored game"));
        match (listing.games.is_empty(), listing.unreadable.is_empty()) {
            (true, true) => {
                "You have no games yet. Start one with pbm new draughtagons2, or pbm play.\n".to_owned()
            }
            (true, false) => damage,
            (false, true) => table_of(&listing.games, contacts, &leagues),
            (false, false) => table_of(&listing.games, contacts, &leagues) + &damage,
        }
    };
    context.output.report(json, || text() + &to_start(&leagues))
}
