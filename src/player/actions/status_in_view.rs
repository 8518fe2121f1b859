//! The status of a game that is open. It is the stored game's, as far as the log in view shows that game.

use super::transaction::Transaction;
use crate::log::SecretKey;
use crate::player::status::summary::Summary;
use crate::player::status::viewer::Viewer;
use crate::player::status::{News, State, Status, Step};

impl Transaction {
    pub(crate) fn status(&self) -> Status {
        let stored = &self.record.game;
        let summary = Summary::of(&self.record);
        let viewer = Viewer {
            game: &summary,
            rules: stored.rules(),
            seating: stored.seating(),
            me: self.key.as_ref().map(SecretKey::public),
            extras: &self.extras,
            related: &self.related,
        };
        let mut status = viewer.status();
        let holds_for_any_log = matches!(status.state, State::SeatTaken | State::OwnFork(_));
        if self.arrival.is_newest() || holds_for_any_log {
            return status;
        }
        let to_the_game = Step::Open(summary.id.clone());
        match self.record.request_in(&self.arrival) {
            Some(request) if self.record.check_open(&request).is_ok() => {
                // A move is made on the game as it stands, and not on the request.
                status.steps.retain(|step| *step != Step::AcceptDraw);
                let moves = status.steps.iter_mut().filter(|step| **step == Step::Move);
                moves.for_each(|step| *step = to_the_game.clone());
                status
            }
            Some(_) => Status::of(State::Superseded, vec![News::RequestClosed], vec![to_the_game]),
            None => {
                status.news.retain(|news| {
                    matches!(news, News::AlsoAnswered(_) | News::SeatContested | News::Disputed { .. })
                });
                status.steps.retain(|step| matches!(step, Step::InviteAgain(_)));
                status.steps.push(to_the_game);
                Status::of(State::Superseded, status.news, status.steps)
            }
        }
    }
}
