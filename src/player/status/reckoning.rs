//! Working a [`Status`] out. It takes only a game's summary, so a list and an open game cannot differ.

use super::{Ending, News, State, Status, Step, Unsent};
use crate::game::Rules;
use crate::log::{Mode, PublicKey, Seat};
use crate::player::extras::GameExtras;
use crate::player::rematches::Kinship;
use crate::player::summary::{OpenRequest, Summary};
use crate::referee::Seating;

/// One game, and all that one player knows of it.
pub struct Standpoint<'a> {
    pub game: &'a Summary,
    pub rules: &'static Rules,
    pub seating: Seating,
    pub me: Option<PublicKey>,
    pub extras: &'a GameExtras,
    pub kinship: &'a Kinship,
}

impl Standpoint<'_> {
    pub fn status(&self) -> Status {
        let side = self.seating.side_for(self.me);
        let ending =
            self.game.outcome().map(|outcome| Ending::of(outcome, side, self.seating.mode, self.rules));
        let state = self.state();
        let news = self.news(&state);
        Status { steps: self.steps(&state, &news), state, ending, news }
    }

    /// The seat that this player holds, or could take.
    fn seat(&self) -> Option<Seat> {
        self.seating.seat_for(self.me)
    }

    fn is_by_message(&self) -> bool {
        self.seating.mode == Mode::TwoPlayer
    }

    fn is_my_move(&self) -> bool {
        self.game.to_move().is_some_and(|side| self.seating.plays(self.me, side))
    }

    fn is_mine(&self, seat: Option<Seat>) -> bool {
        seat.is_some() && seat == self.seat()
    }

    fn was_played_elsewhere(&self) -> bool {
        self.seat().is_some_and(|seat| self.game.signed_elsewhere.contains(&seat))
    }

    fn my_request(&self) -> Option<&OpenRequest> {
        self.game.request.as_ref().filter(|request| self.is_mine(Some(request.asker)))
    }

    fn request_to_decide(&self) -> Option<&OpenRequest> {
        let request = self.game.request.as_ref()?;
        let is_refused = self.extras.refused.as_ref() == Some(&request.head);
        (self.is_mine(Some(request.asker.other())) && !is_refused).then_some(request)
    }

    /// The last message that this machine made, unless it has been handed over or the game has overtaken it.
    fn unsent(&self) -> Option<Unsent> {
        let message = self.extras.message.as_ref().filter(|message| !message.is_sent)?;
        let is_current = match message.kind {
            Unsent::Resignation => !self.is_mine(self.game.owes_resignation),
            Unsent::Request => self.my_request().is_some_and(|request| request.head == message.head),
            // Whatever this player has signed goes with their next move.
            _ => message.head == self.game.head && !self.is_my_move(),
        };
        is_current.then_some(message.kind)
    }

    fn state(&self) -> State {
        let is_over = self.game.outcome().is_some();
        let Some(seat) = self.seat() else { return if is_over { State::Over } else { State::Watching } };
        let is_invitation = self.is_by_message() && self.seating.guest.is_none();
        if self.kinship.gives_way_to.is_some() {
            return State::CrossedRematch;
        }
        if let Some(unsent) = self.unsent() {
            return State::Unsent(unsent);
        }
        if is_over {
            return State::Over;
        }
        if let Some(request) = self.request_to_decide() {
            return State::TakebackToDecide(request.moves.clone());
        }
        match (self.is_my_move(), self.my_request()) {
            (true, _) if is_invitation && seat == Seat::Guest => State::Invited,
            (true, _) => State::YourTurn,
            (false, _) if is_invitation && seat == Seat::Guest => State::InvitedEarly,
            (false, _) if is_invitation => State::Unanswered,
            (false, Some(request)) => State::TakebackAsked(request.moves.clone()),
            (false, None) => State::TheirTurn,
        }
    }

    fn news(&self, state: &State) -> Vec<News> {
        let game = self.game;
        let mut news = Vec::new();
        if self.seat().is_none() {
            return game
                .request
                .iter()
                .map(|request| News::TakebackOfOthers(request.moves.clone()))
                .collect();
        }
        if *state == State::CrossedRematch {
            return news;
        }
        if self.kinship.is_rematch && self.seating.guest.is_none() {
            news.push(News::Rematch);
        }
        news.extend(self.takeback_news(state));
        if game.draw_offered && game.outcome().is_none() {
            news.push(if self.is_my_move() { News::DrawOffered } else { News::DrawOfferStands });
        }
        if self.is_mine(game.declined_offer_of) && self.seating.mode != Mode::Hotseat {
            news.push(News::DrawDeclined);
        }
        if self.is_mine(game.owes_resignation) {
            news.push(News::ResignationUnseen);
        }
        let may_sign_or_send =
            matches!(state, State::YourTurn | State::TakebackToDecide(_) | State::Unsent(_));
        if may_sign_or_send && self.was_played_elsewhere() {
            news.push(News::PlayedElsewhere);
        }
        news
    }

    /// What has become of this player's own request, until they move again.
    fn takeback_news(&self, state: &State) -> Option<News> {
        if let Some((_, moves)) = self.game.agreed.as_ref().filter(|(asker, _)| self.is_mine(Some(*asker))) {
            return Some(News::TakebackAgreed(moves.clone()));
        }
        let asked = self.extras.message.as_ref().filter(|message| message.kind == Unsent::Request);
        let is_answered = asked.is_some_and(|asked| asked.is_sent && self.game.entries == asked.entries + 1);
        match (self.my_request(), state) {
            (_, State::YourTurn | State::Over) if is_answered => Some(News::TakebackRefused),
            (Some(request), State::YourTurn) => Some(News::TakebackOpen(request.moves.clone())),
            _ => None,
        }
    }

    fn steps(&self, state: &State, news: &[News]) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut offer = |applies: bool, step| steps.extend(applies.then_some(step));
        match state {
            State::Unsent(unsent) => {
                offer(true, Step::Send);
                offer(*unsent == Unsent::Turn && self.may_amend(), Step::Amend);
                offer(self.is_my_move(), Step::Move);
            }
            State::Invited => {
                offer(true, Step::Move);
                offer(true, Step::Decline);
            }
            State::InvitedEarly => {
                offer(true, Step::OpenReply);
                offer(true, Step::Decline);
            }
            State::YourTurn => {
                offer(true, Step::Move);
                offer(news.iter().any(|news| matches!(news, News::TakebackOpen(_))), Step::SendAgain);
            }
            State::TakebackToDecide(_) => {
                offer(true, Step::Agree);
                offer(self.request_to_decide().is_some_and(|request| request.has_old_branch), Step::Refuse);
            }
            State::TakebackAsked(_) | State::Unanswered | State::TheirTurn => {
                offer(true, Step::OpenReply);
                offer(true, Step::SendAgain);
            }
            State::Watching => offer(self.is_by_message(), Step::OpenReply),
            State::CrossedRematch => {
                self.kinship.gives_way_to.iter().for_each(|id| offer(true, Step::Open(id.clone())));
                offer(true, Step::PutAway);
            }
            State::Over => {
                offer(news.contains(&News::ResignationUnseen), Step::Resign);
                offer(self.seat().is_some_and(|seat| self.game.may_rematch.contains(&seat)), Step::Rematch);
                offer(self.is_by_message() && self.seating.opponent_of(self.me).is_some(), Step::SendAgain);
            }
            State::Superseded => {}
        }
        if news.contains(&News::DrawOffered) && steps.contains(&Step::Move) {
            steps.push(Step::AcceptDraw);
        }
        steps
    }

    /// A turn that came in a backup may have been sent from the machine that made it.
    fn may_amend(&self) -> bool {
        !self.was_played_elsewhere() && self.game.ends_with_free_move
    }
}
