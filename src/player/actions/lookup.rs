//! Which stored game a person means by a game's name or a contact's.

use super::listing::{GameSummary, Stage};
use crate::game::Rules;
use crate::player::base::error::PlayerError;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::people::contacts::Contacts;
use crate::player::status::Step;

impl GameSummary {
    /// Whether a move that names no game may be meant for this one: as a new turn, or to amend one that is not sent.
    pub(crate) fn takes_my_move(&self, amends: bool) -> bool {
        if amends { self.status.offers(&Step::Amend) } else { self.stage == Stage::YourTurn }
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The stored games that this word may stand for, or `None` if it names no game and no contact. A classic game's
    /// name also finds its postal rules. Finished games count only if no other does.
    pub(crate) async fn games_called(
        &self,
        word: &str,
        contacts: &Contacts,
    ) -> Result<Option<Vec<GameSummary>>, PlayerError> {
        let is_named = |rules: &Rules| rules.name().eq_ignore_ascii_case(word);
        let names_a_game = self.games.iter().any(|rules| is_named(rules));
        let contact = if names_a_game { None } else { contacts.key_called(word) };
        if !names_a_game && contact.is_none() {
            return Ok(None);
        }
        let mut games = self.list().await?.games;
        games.retain(|game| match contact {
            Some(friend) => game
                .players
                .iter()
                .chain([&game.invited])
                .flatten()
                .any(|&key| contacts.person_of(key) == friend),
            None => is_named(game.rules) || game.rules.classic().is_some_and(is_named),
        });
        if games.iter().any(|game| game.stage != Stage::Over) {
            games.retain(|game| game.stage != Stage::Over);
        }
        Ok(Some(games))
    }
}
