//! The status of a game that is open. It is the stored game's, as far as the log in view shows that game.

use super::takebacks::OpenTakeback;
use super::transaction::Transaction;
use crate::log::SecretKey;
use crate::player::record::head_of;
use crate::player::status::summary::Summary;
use crate::player::status::viewer::Viewer;
use crate::player::status::{News, Replacement, State, Status, Step};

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
        let head = head_of(&self.arrival.game);
        let is_open = summary.facts.request.as_ref().is_some_and(|open| open.head == head)
            && !status.news.contains(&News::TakebackRefused);
        match self.open_takeback().filter(|takeback| head_of(&takeback.request) == head) {
            // A refusal signs nothing, so the player who looks at a request again may yet agree.
            Some(OpenTakeback { turn, old, new, may_agree: true, .. }) => {
                let moves = Replacement { turn, old: old.to_string(), new: new.to_string() };
                Status::of(State::TakebackToDecide(moves), Vec::new(), vec![Step::Agree, Step::Refuse])
            }
            Some(_) if is_open => {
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
