//! Another game on the same terms: a rematch, of which a finished game has one at a time.
//!
//! A rematch's seed starts as the earlier game's id does. That is how the other player's pbm knows it for one.

use super::record::GameRecord;
use super::summary::Summary;
use super::{Environment, GameSummary, OpenGame, Player, PlayerError, Storage, Thinking};
use crate::game::Side;
use crate::log::{Mode, PublicKey, Seat};
use crate::referee::{Invitation, Match};
use crate::transport::Delivery;

/// How many bytes of a seed name the earlier game.
const MARK: usize = 4;

/// How a game stands to the player's others.
#[derive(Debug, Clone, Default)]
pub(super) struct Kinship {
    pub is_rematch: bool,
    /// The id of the opposite invitation, if both players asked for this rematch and that one is to be played.
    pub gives_way_to: Option<String>,
}

impl Kinship {
    /// `ids` are those of all games, stored or put away, and `games` the stored ones.
    pub fn among<'a>(game: &Summary, ids: &[String], mut games: impl Iterator<Item = &'a Summary>) -> Self {
        if !is_invitation_to_rematch(game, ids) {
            return Self::default();
        }
        // Both stores must choose alike. The game that has begun comes first, then the one that needs fewer messages.
        let prevails = |other: &Summary| !other.is_open_to_invited() || other.creator_side() == Side::First;
        let twin = games.find(|other| are_twins(game, other) && prevails(other));
        Self { is_rematch: true, gives_way_to: twin.map(|twin| twin.id.clone()) }
    }
}

fn is_invitation_to_rematch(game: &Summary, ids: &[String]) -> bool {
    game.is_open_to_invited() && {
        let mark = hex::encode(&game.seed[..MARK]);
        ids.iter().any(|id| id.starts_with(&mark))
    }
}

/// Whether each player has invited the other to the same rematch. One that has ended leaves room for the next.
fn are_twins(one: &Summary, other: &Summary) -> bool {
    let parties = |game: &Summary| game.seating().map(|seating| [Some(seating.creator), seating.invited]);
    one.seed[..MARK] == other.seed[..MARK]
        && other.outcome().is_none()
        && (&one.game_field, one.dice()) == (&other.game_field, other.dice())
        && one.creator_side() != other.creator_side()
        && parties(one) == parties(other).map(|[creator, invited]| [invited, creator])
}

/// The terms of `game` once more, for its player of `side`.
fn same_terms(game: &Match, side: Side, invited: Option<PublicKey>, seed: [u8; 8]) -> Invitation {
    let header = &game.log().header;
    let mut invitation = Invitation::new(game.rules(), seed);
    invitation.options = header.options.clone();
    invitation.mode = header.mode;
    invitation.dice = Some(header.dice);
    invitation.side = side;
    invitation.invited = invited;
    invitation
}

/// The terms on which the holder of `seat` can start a rematch, or else why they cannot.
pub(super) fn rematch_terms(game: &Match, seat: Seat, mut seed: [u8; 8]) -> Result<Invitation, PlayerError> {
    let log = game.log();
    seed[..MARK].copy_from_slice(&log.id_bytes()[..MARK]);
    let side = log.side_of(seat);
    match log.header.mode {
        Mode::Solo | Mode::Hotseat => Ok(same_terms(game, Side::First, None, seed)),
        Mode::Bot => Ok(same_terms(game, side.other(), None, seed)),
        Mode::TwoPlayer => {
            let seats = log.key_of(seat).and(log.key_of(seat.other()));
            let opponent = seats.ok_or(PlayerError::SeatOpen { id: log.short_id() })?;
            let invitation = same_terms(game, side.other(), Some(opponent), seed);
            // The terms were good with the sides as they were.
            invitation.check().map_err(|_| PlayerError::TheirRematch { opponent })?;
            Ok(invitation)
        }
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Starts the same game again, with the same options and opponent, and the sides swapped.
    ///
    /// If either player has started that already and it has not ended, the result is that game, as a
    /// [repeat](OpenGame::is_repeat).
    pub async fn rematch(&self, delivery: &Delivery, thinking: Thinking) -> Result<OpenGame, PlayerError> {
        let earlier = self.open(delivery).await?;
        let game = earlier.game();
        let (Some(key), Some(seat)) = (&earlier.visit.key, earlier.visit.seat()) else {
            return Err(game.seating().no_seat().into());
        };
        if let Some(id) = self.rematch_under_way(&earlier).await? {
            let mut under_way = self.open(&self.stored(&id).await?).await?;
            under_way.visit.is_repeat = true;
            return Ok(under_way);
        }
        let invitation = rematch_terms(game, seat, self.fresh_seed()?)?;
        self.start_with(key, &invitation, Thinking { level: thinking.level.or(earlier.level()), ..thinking })
            .await
    }

    async fn rematch_under_way(&self, earlier: &OpenGame) -> Result<Option<String>, PlayerError> {
        let log = earlier.game().log();
        let is_it = |game: &GameSummary| {
            game.seed[..MARK] == log.id_bytes()[..MARK]
                && game.game_field == log.header.game_field()
                && (game.mode, game.dice) == (log.header.mode, log.header.dice)
                && game.side.is_some()
                && game.opponent.or(game.invited) == earlier.opponent()
                && game.status.ending.is_none()
                && game.status.state != super::State::CrossedRematch
        };
        Ok(self.list().await?.games.into_iter().find(is_it).map(|game| game.id))
    }

    /// The other games are read only for an invitation that is a rematch.
    pub(super) async fn kinship_of(&self, record: &GameRecord) -> Result<Kinship, PlayerError> {
        let seating = record.game.seating();
        if seating.invited.is_none() || seating.guest.is_some() {
            return Ok(Kinship::default());
        }
        let game = Summary::of(record);
        let ids = [self.game_ids().await?, self.forgotten_ids().await?].concat();
        if !is_invitation_to_rematch(&game, &ids) {
            return Ok(Kinship::default());
        }
        Ok(Kinship::among(&game, &ids, self.stored_summaries().await?.iter()))
    }
}
