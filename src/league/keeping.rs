//! What follows from storing a league: its pairings are noted for the games, and it can be put away.

use super::shelf::{Keeping, Shelf, item_of, stem_of};
use super::table::Table;
use crate::player::{Environment, PairingTerms, Pairings, Player, PlayerError, Storage};

impl Shelf {
    /// A league that is put away is among them, since its games are still bound by it.
    fn pairings(&self) -> Pairings {
        let mut all = Pairings::default();
        for league in self.leagues() {
            let table = Table::of(&league, &[], &[], 0);
            for row in &table.rows {
                let keys_of =
                    |member| table.rulings.keys_in(row.pairing, member).map(|it| it.key.to_string());
                let terms = PairingTerms {
                    game_field: table.roster.game_field.clone(),
                    keys: row.pairing.members.map(|member| keys_of(member).collect()),
                    ruling: row.ruled().map(|verdict| table.ruling_sentence(row.pairing, verdict)),
                };
                all.0.insert(hex::encode(table.roster.seed_of(row.pairing)), terms);
            }
        }
        all
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Has each game know of its pairing, and of any ruling on that.
    pub(super) async fn note_leagues(&self) -> Result<(), PlayerError> {
        self.note_pairings(async || Ok(self.shelf().await?.pairings())).await
    }

    /// Takes a league off every list, or brings it back. Nothing is deleted, and its games stay as they are.
    pub async fn set_league_put_away(&self, table: &Table, is_put_away: bool) -> Result<(), PlayerError> {
        if table.keeping.is_put_away() != is_put_away {
            let moves = Some(table.keeping.moves.unwrap_or(0).saturating_add(1));
            self.keep_with(table, Keeping { moves, ..Keeping::default() }).await?;
        }
        Ok(())
    }

    /// Has later mails to everyone go where the league itself was sent.
    pub(crate) async fn note_league_sent_to(&self, table: &Table, address: &str) -> Result<(), PlayerError> {
        self.keep_with(table, Keeping { sent_to: Some(address.to_owned()), ..Keeping::default() }).await
    }

    async fn keep_with(&self, table: &Table, keeping: Keeping) -> Result<(), PlayerError> {
        let item = item_of(&table.roster.statement, self.now(), keeping);
        self.keep_aside(&stem_of(table.roster.id(), 0), ".json", &item).await.map(drop)
    }
}
