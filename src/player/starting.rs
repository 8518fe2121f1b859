//! New games: starting one, accepting one, and asking for another.

use super::record::GameRecord;
use super::visit::Purpose;
use super::{Environment, OpenGame, Player, PlayerError, Storage, Thinking, TurnRequest};
use crate::log::{Mode, Seat, SecretKey};
use crate::notation::Entry;
use crate::referee::{Awaits, Invitation, Match};
use crate::transport::Delivery;

impl<S: Storage, E: Environment> Player<S, E> {
    /// Signs and stores a new game. If the bot moves first, its turn is in it.
    pub async fn start(&self, invitation: &Invitation, thinking: Thinking) -> Result<OpenGame, PlayerError> {
        // Terms that are refused must leave no key behind.
        invitation.check()?;
        let (key, key_made) = self.own_secret_key().await?;
        let mut started = self.start_with(&key, invitation, thinking).await?;
        started.visit.notices.extend(key_made);
        Ok(started)
    }

    async fn start_with(
        &self,
        key: &SecretKey,
        invitation: &Invitation,
        thinking: Thinking,
    ) -> Result<OpenGame, PlayerError> {
        let game = self.with_bots_reply(Match::start(invitation, key, self.random()?)?, key, thinking)?;
        let (visit, ()) = self
            .visit(&game.clone().into(), Purpose::TakePart, |visit| {
                visit.record =
                    GameRecord { level: thinking.level, ..GameRecord::first(game.clone(), visit.now) };
                visit.record.note_signature_of(Seat::Creator);
                visit.must_send = !game.is_turn_of(Some(key.public()));
                Ok(())
            })
            .await?;
        Ok(OpenGame::stored(visit))
    }

    /// Accepts an invitation. Where the game needs the entry `join` it signs that, and otherwise it only stores the log.
    pub async fn join(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        if matches!(delivery.game.view(None).awaits(), Some((Awaits::Join, _))) {
            return self.play(delivery, &TurnRequest::entry(Entry::Join)).await;
        }
        let (visit, ()) = self
            .visit(delivery, Purpose::TakePart, |visit| {
                let seating = visit.arrival.game.seating();
                let seat = seating.seat_for(Some(visit.signing_key().public())).ok_or(seating.no_seat())?;
                visit.warn_if_signed_elsewhere(seat);
                visit.obstacle().map_or(Ok(()), Err)
            })
            .await?;
        Ok(OpenGame::stored(visit))
    }

    /// Starts the same game again, with the same options and opponent, and the sides swapped.
    pub async fn rematch(&self, delivery: &Delivery, thinking: Thinking) -> Result<OpenGame, PlayerError> {
        let earlier = self.open(delivery).await?;
        let game = earlier.game();
        let key = earlier.visit.key.as_ref().filter(|_| earlier.has_seat());
        let (Some(key), Some(side)) = (key, earlier.side()) else {
            return Err(game.seating().no_seat().into());
        };
        let header = &game.log().header;
        let mut invitation = Invitation::new(game.rules(), self.fresh_seed()?);
        invitation.options = header.options.clone();
        invitation.mode = header.mode;
        invitation.dice = Some(header.dice);
        if matches!(header.mode, Mode::TwoPlayer | Mode::Bot) {
            invitation.side = side.other();
        }
        if header.mode == Mode::TwoPlayer {
            let opponent = earlier.opponent().ok_or(PlayerError::SeatOpen { id: game.log().short_id() })?;
            invitation.invited = Some(opponent);
            // The terms were good with the sides as they were.
            invitation.check().map_err(|_| PlayerError::TheirRematch { opponent })?;
        }
        self.start_with(key, &invitation, Thinking { level: thinking.level.or(earlier.level()), ..thinking })
            .await
    }
}
