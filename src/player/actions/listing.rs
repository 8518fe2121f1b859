//! Every stored game, and this player's place in it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::game::{Outcome, Rules, Side};
use crate::log::{DiceKind, Mode, PublicKey};
use crate::player::base::error::{PlayerError, UnreadableGame};
use crate::player::base::extras::GameExtras;
use crate::player::base::files::EXTRAS;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::player::people::contacts::Contacts;
use crate::player::status::related::RelatedGames;
use crate::player::status::summary::Summary;
use crate::player::status::survey::{Reach, Survey};
use crate::player::status::viewer::Viewer;
use crate::player::status::{Group, State, Status, Step};

/// Whom a game waits for, in the order of the list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// This player, for a turn or for a decision on a take-back.
    YourTurn,
    /// Their opponent.
    TheirTurn,
    /// One of two other people.
    Watching,
    /// No one.
    Over,
}

/// One stored game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct GameSummary {
    /// Its id, for [`Player::stored`].
    pub id: String,
    /// Which game it is.
    pub rules: &'static Rules,
    /// Who plays.
    pub mode: Mode,
    /// How many turns have been played.
    pub turns: usize,
    /// Whom it waits for.
    pub stage: Stage,
    /// The side that this player has, or could still take.
    pub side: Option<Side>,
    /// The side that makes the next entry.
    pub to_move: Option<Side>,
    /// How it ended.
    pub outcome: Option<Outcome>,
    /// The key that has signed for each side.
    pub players: [Option<PublicKey>; 2],
    /// The other player's key, once it has signed.
    pub opponent: Option<PublicKey>,
    /// The address that the other player's mails have come from. It is outside text, and proves nothing.
    pub opponent_address: Option<String>,
    /// The key that the other seat was kept for.
    pub invited: Option<PublicKey>,
    /// Whether a draw is on offer to the side to move.
    pub draw_offered: bool,
    /// The side that has asked for a take-back which is not decided.
    pub takeback_asked_by: Option<Side>,
    /// How long ago the newest entry came, in seconds.
    pub waited: u64,
    /// Where it stands for this player, and what they can do next.
    pub status: Status,
    /// Whether it has been [forgotten](Player::forget). Only [`Player::list_all`] gives such a game.
    pub is_put_away: bool,
    /// When the other player's mail came, in seconds since 1970, if it is the newest of the game.
    pub(crate) opponent_mail_date: Option<u64>,
    /// The address that the player has named for this game's mails.
    pub(crate) recipient: Option<String>,
    pub(crate) seed: [u8; 8],
    /// The game's name with its options.
    pub(crate) game_field: String,
    pub(crate) dice: DiceKind,
    pub(crate) creator_side: Side,
    /// The side that holds the game up.
    pub(crate) awaited: Option<Side>,
    pub(crate) is_disputed: bool,
    /// Whether the players have two results, of which a referee counts neither.
    pub(crate) has_crossed_endings: bool,
    /// Each other guest with whom the host has played the invitation to a result.
    pub(crate) other_results: Vec<(PublicKey, Outcome)>,
}

/// All stored games.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Listing {
    /// By stage. Those that have waited longest come first, and of finished games the latest.
    pub games: Vec<GameSummary>,
    /// Those that are damaged. Tell the player.
    pub unreadable: Vec<UnreadableGame>,
    /// Set if this player's key has been lost, so that their own games look like other people's.
    pub key_missing: Option<PlayerError>,
    /// Which keys are one person.
    pub(crate) contacts: Contacts,
    pub(crate) own_keys: Vec<PublicKey>,
}

impl Listing {
    /// Puts the games in the order to show them in: by [group](Status::group), and otherwise as they were.
    pub fn sort_by_group(&mut self) {
        self.games.sort_by_key(|game| game.status.group());
    }

    pub(super) fn oldest_first(&self, is_wanted: impl Fn(&GameSummary) -> bool) -> Vec<&GameSummary> {
        let mut games: Vec<&GameSummary> = self.games.iter().filter(|game| is_wanted(game)).collect();
        games.sort_by_key(|game| Reverse(game.waited));
        games
    }

    /// The games in which an opponent waits for this player's move or decision, the oldest first.
    pub(crate) fn round(&self) -> Vec<&GameSummary> {
        self.oldest_first(|game| {
            let is_mine = game.status.group() == Group::Yours || game.status.offers(&Step::Move);
            is_mine && game.mode == Mode::TwoPlayer
        })
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Lists the stored games. One that is damaged hides no other.
    pub async fn list(&self) -> Result<Listing, PlayerError> {
        self.listing(Reach::Stored).await
    }

    /// As [`Self::list`], with the games that have been put away. Scores are worked out from this.
    #[doc(hidden)]
    pub async fn list_all(&self) -> Result<Listing, PlayerError> {
        self.listing(Reach::PutAwayToo).await
    }

    async fn listing(&self, reach: Reach) -> Result<Listing, PlayerError> {
        let keys = self.keys().await?;
        let public_keys = keys.public();
        let mut with_bad_strays = self.take_in_all_strays().await?;
        let pairings = self.pairings().await;
        // A game that is put away is still its pairing's one game.
        let surveyed = if pairings.0.is_empty() { reach } else { Reach::PutAwayToo };
        let Survey { stored, put_away, mut unreadable, .. } = self.survey(surveyed).await?;
        with_bad_strays.retain(|game| unreadable.iter().all(|known| known.id != game.id));
        unreadable.extend(with_bad_strays);
        let ids = self.all_game_ids().await?;
        let with_extras: BTreeSet<String> = self.storage.names(EXTRAS).await?.into_iter().collect();
        let mut games = Vec::new();
        for summary in stored.iter().chain(put_away.values().filter(|_| reach == Reach::PutAwayToo)) {
            let extras = match with_extras.contains(&format!("{}.json", summary.id)) {
                true => self.extras(&summary.id).await.unwrap_or_default(),
                false => GameExtras::default(),
            };
            let closure = pairings.closure_of(summary, stored.iter().chain(put_away.values()));
            let related = RelatedGames { closure, ..RelatedGames::among(summary, &ids, &stored) };
            let is_put_away = put_away.contains_key(&summary.id);
            let game = self.place_in(summary, &public_keys, &extras, &related);
            games.extend(game.map(|game| GameSummary { is_put_away, ..game }));
        }
        games.sort_by_key(|game| match game.stage {
            Stage::Over => (game.stage, game.waited, Reverse(0)),
            _ => (game.stage, 0, Reverse(game.waited)),
        });
        let is_key_lost = keys.current.is_none() && stored.iter().any(|summary| summary.has_signed);
        let contacts = self.contacts().await.unwrap_or_default();
        let key_missing = is_key_lost.then(|| self.key_missing());
        Ok(Listing { games, unreadable, key_missing, contacts, own_keys: public_keys })
    }

    fn place_in(
        &self,
        summary: &Summary,
        keys: &[PublicKey],
        extras: &GameExtras,
        related: &RelatedGames,
    ) -> Option<GameSummary> {
        let rules = self.rules_of(summary)?;
        let seating = summary.seating()?;
        let to_move = summary.to_move();
        let me = seating.choose_seated_key(keys, to_move);
        let side = seating.side_for(me);
        let takeback_asked_by = summary.facts.requests.last().map(|it| it.asker.side(seating.creator_side));
        // A request in place of a move that has never come leaves the asker to send that move.
        let awaited = summary.facts.owes_old_move.map(|seat| seat.side(seating.creator_side)).or(to_move);
        let is_my_decision =
            summary.facts.requests.iter().any(|it| seating.seat_for(me) == Some(it.asker.other()));
        let status = Viewer { game: summary, rules, seating, me, extras, related }.status();
        let stage = match side {
            _ if summary.outcome().is_some() || status.group() == Group::Over => Stage::Over,
            None => Stage::Watching,
            Some(_) if is_my_decision || awaited.is_some_and(|it| seating.plays(me, it)) => Stage::YourTurn,
            Some(_) => Stage::TheirTurn,
        };
        Some(GameSummary {
            id: summary.id.clone(),
            rules,
            mode: seating.mode,
            turns: summary.turns,
            stage,
            side,
            to_move,
            outcome: summary.outcome().filter(|_| status.state != State::SeatTaken),
            players: Side::BOTH.map(|side| seating.key_playing(side)),
            opponent: seating.opponent_of(me),
            opponent_address: seating
                .seat_for(me)
                .and_then(|seat| summary.addresses[seat.other() as usize].clone()),
            invited: seating.invited,
            draw_offered: summary.draw_offered,
            takeback_asked_by,
            waited: self.now().saturating_sub(summary.updated),
            status,
            is_put_away: false,
            opponent_mail_date: seating
                .seat_for(me)
                .and_then(|seat| summary.mail_dates[seat.other() as usize]),
            recipient: extras.to.clone(),
            seed: summary.seed,
            game_field: summary.game_field.clone(),
            dice: summary.dice()?,
            creator_side: seating.creator_side,
            awaited,
            is_disputed: summary.facts.dispute.is_some(),
            has_crossed_endings: summary.facts.dispute.as_ref().is_some_and(|it| it.is_crossed),
            other_results: summary.other_results(),
        })
    }
}
