//! Resigning, in or out of turn.

use super::open_game::OpenGame;
use super::thinking::Thinking;
use super::transaction::{Purpose, Transaction};
use super::turns::{Plan, PlanKind};
use crate::log::{Mode, Seat};
use crate::notation::Entry;
use crate::player::base::error::PlayerError;
use crate::player::base::player::{Environment, Player};
use crate::player::base::storage::Storage;
use crate::referee::{Match, Refusal};
use crate::transport::Delivery;

pub enum WayToResign {
    /// The entry `resign`, on this log.
    InTurn(Box<Match>),
    OutOfTurn(Seat),
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// Gives the game up, at any time. On this player's turn it signs the entry `resign`, and otherwise a rider.
    pub async fn resign(&self, delivery: &Delivery) -> Result<OpenGame, PlayerError> {
        let (transaction, ()) = self
            .transact(delivery, Purpose::TakePart, |transaction| {
                transaction.refuse_fork()?;
                if transaction.has_resigned_since(&delivery.game) {
                    transaction.is_repeat = true;
                    transaction.must_send = true;
                    transaction.turn_to_newest();
                    return Ok(());
                }
                match transaction.way_to_resign()? {
                    WayToResign::InTurn(base) => {
                        let plan = Plan { base: *base, entry: Entry::Resign, kind: PlanKind::Next };
                        self.sign(transaction, plan, &[], Thinking::default())
                    }
                    WayToResign::OutOfTurn(seat) => {
                        let key = transaction.signing_key();
                        transaction.record.game.sign_resignation(&key, seat);
                        transaction.record.judge_again();
                        transaction.note_signed(seat);
                        Ok(())
                    }
                }
            })
            .await?;
        Ok(OpenGame::stored(transaction))
    }
}

impl Match {
    /// Whether the opponent has played on past this seat's resignation, as pbm 1.0.0 does, which only an entry ends.
    pub(crate) fn owes_resignation(&self, seat: Seat) -> bool {
        self.resigners().eq([seat]) && self.without_riders().is_turn_of(self.log().key_of(seat))
    }
}

impl Transaction {
    pub(crate) fn owes_resignation(&self, seat: Seat) -> bool {
        self.record.game.owes_resignation(seat)
    }

    /// Whether this player has resigned, which `given` does not show, and has nothing more to sign.
    fn has_resigned_since(&self, given: &Match) -> bool {
        let Some(seat) = self.seat() else { return false };
        let shows_it = |game: &Match| {
            let log = game.log();
            let last_entry = log.last_index_of(seat).and_then(|index| log.entry(index));
            last_entry == Some(Entry::Resign) || game.resigned_sides().contains(&log.side_of(seat))
        };
        shows_it(&self.record.game) && !shows_it(given) && !self.owes_resignation(seat)
    }

    pub(crate) fn way_to_resign(&self) -> Result<WayToResign, PlayerError> {
        self.refuse_closed()?;
        let game = &self.record.game;
        let seating = game.seating();
        let is_owed = self.seat().is_some_and(|seat| self.owes_resignation(seat));
        if game.to_move().is_none() && !is_owed {
            return Err(Refusal::GameOver(game.view(None).status()).into());
        }
        if seating.mode == Mode::TwoPlayer && seating.guest.is_none() {
            return Err(PlayerError::SeatOpen { id: game.log().short_id() });
        }
        let (Some(key), Some(seat)) = (&self.key, self.seat()) else { return Err(seating.no_seat().into()) };
        // An entry on a take-back's branch would pass for a consent.
        if !is_owed && (!game.is_turn_of(Some(key.public())) || game.undecided_takeback().is_some()) {
            return Ok(WayToResign::OutOfTurn(seat));
        }
        if let Some(stale @ (PlayerError::Stale { .. } | PlayerError::TakenBack { .. })) = self.obstacle() {
            return Err(stale);
        }
        let base = game.without_riders();
        base.draft_entry(key, &Entry::Resign)?;
        Ok(WayToResign::InTurn(Box::new(base)))
    }
}
