//! Working a [`Status`] out. It takes only a game's summary, so a list and an open game cannot differ.

use super::facts::OpenRequest;
use super::origin::Origin;
use super::related::RelatedGames;
use super::summary::Summary;
use super::{Blame, Ending, News, State, Status, Step};
use crate::game::Rules;
use crate::log::{Mode, PublicKey, Seat};
use crate::player::base::extras::{GameExtras, Unsent};
use crate::referee::Seating;

/// One game, and all that one player knows of it.
pub struct Viewer<'a> {
    pub game: &'a Summary,
    pub rules: &'static Rules,
    pub seating: Seating,
    pub me: Option<PublicKey>,
    pub extras: &'a GameExtras,
    pub related: &'a RelatedGames,
}

impl Viewer<'_> {
    pub fn status(&self) -> Status {
        let state = self.state();
        let side = self.seating.side_for(self.me);
        let outcome = if state == State::SeatTaken { None } else { self.game.outcome() };
        let ending = outcome.map(|outcome| Ending::of(outcome, side, self.seating.mode, self.rules));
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
        let is_asked_for = self.game.facts.owes_old_move.is_some();
        !is_asked_for && self.game.to_move().is_some_and(|side| self.seating.plays(self.me, side))
    }

    fn is_mine(&self, seat: Option<Seat>) -> bool {
        seat.is_some() && seat == self.seat()
    }

    fn was_played_elsewhere(&self) -> bool {
        self.seat().is_some_and(|seat| self.game.facts.signed_elsewhere.contains(&seat))
    }

    fn my_request(&self) -> Option<&OpenRequest> {
        self.game.facts.requests.iter().find(|request| self.is_mine(Some(request.asker)))
    }

    fn request_to_decide(&self) -> Option<&OpenRequest> {
        self.game.facts.requests.iter().find(|request| self.is_mine(Some(request.asker.other())))
    }

    /// A guest learns that from the host's answer to another, or from the game that the host offers instead.
    fn is_seat_taken(&self) -> bool {
        let facts = &self.game.facts;
        let is_invited_again = self.me.is_some_and(|me| self.related.invited_again.contains(&me));
        self.seat() == Some(Seat::Guest) && (facts.is_seat_taken || (facts.awaits_host && is_invited_again))
    }

    /// The last message that this machine made, unless it has been handed over or the game has overtaken it.
    fn unsent(&self) -> Option<Unsent> {
        let message = self.extras.message.as_ref().filter(|message| !message.is_sent)?;
        let is_current = match message.kind {
            Unsent::Resignation => !self.is_mine(self.game.facts.owes_resignation),
            Unsent::Request => self.my_request().is_some_and(|request| request.head == message.head),
            // Whatever this player has signed goes with their next move.
            _ => message.head == self.game.head && !self.is_my_move(),
        };
        is_current.then_some(message.kind)
    }

    fn state(&self) -> State {
        let is_over = self.game.outcome().is_some();
        let facts = &self.game.facts;
        let ends_in_dispute = !is_over && self.game.to_move().is_none() && facts.dispute.is_some();
        if self.is_seat_taken() {
            return State::SeatTaken;
        }
        if let Some(closure) = &self.related.closure {
            return State::Closed(closure.clone());
        }
        if let Some(moves) = &facts.own_fork {
            return State::OwnFork(moves.clone());
        }
        if ends_in_dispute {
            return State::Disputed;
        }
        let Some(seat) = self.seat() else { return if is_over { State::Over } else { State::Watching } };
        let is_invitation = self.is_by_message() && self.seating.guest.is_none();
        if self.related.gives_way_to.is_some() {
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
        if matches!(state, State::CrossedRematch | State::SeatTaken | State::Closed(_) | State::OwnFork(_)) {
            return Vec::new();
        }
        let mut news = Vec::from_iter(self.dispute());
        news.extend(self.decision_for_another());
        if self.seat().is_none() {
            news.extend(
                game.facts.requests.iter().map(|request| News::TakebackOfOthers(request.moves.clone())),
            );
            return news;
        }
        news.extend(self.news_of_seats());
        news.extend(self.takeback_news(state));
        if self.is_mine(game.facts.owes_old_move.map(Seat::other)) && *state == State::TheirTurn {
            news.push(News::OldMoveMissing);
        }
        if game.draw_offered && game.outcome().is_none() {
            news.push(if self.is_my_move() { News::DrawOffered } else { News::DrawOfferStands });
        }
        if self.is_mine(game.facts.declined_offer_of) && self.seating.mode != Mode::Hotseat {
            news.push(News::DrawDeclined);
        }
        if self.is_mine(game.facts.owes_resignation) {
            news.push(News::ResignationUnseen);
        }
        let may_sign_or_send =
            matches!(state, State::YourTurn | State::TakebackToDecide(_) | State::Unsent(_));
        if may_sign_or_send && self.was_played_elsewhere() {
            news.push(News::PlayedElsewhere);
        }
        news
    }

    fn dispute(&self) -> Option<News> {
        let dispute = self.game.facts.dispute.as_ref()?;
        let blame = match (dispute.signer, self.seat()) {
            (None, _) if dispute.is_crossed => Blame::CrossedEndings,
            (None, _) => Blame::Nobody,
            (Some(signer), None) => Blame::Side(self.rules.side_name(signer.side(self.seating.creator_side))),
            (Some(signer), Some(seat)) if signer == seat => Blame::Me,
            (Some(_), Some(_)) => Blame::Opponent,
        };
        let has_result = self.game.outcome().is_some();
        let goes_on = !has_result && self.seat().is_some() && self.game.to_move().is_some();
        Some(News::Disputed { blame, fork: dispute.fork.clone(), turn: dispute.turn, has_result, goes_on })
    }

    /// Where an invitation stems from, and who else has answered it.
    fn news_of_seats(&self) -> Vec<News> {
        let facts = &self.game.facts;
        let is_host = self.seat() == Some(Seat::Creator);
        let waiting = facts.other_guests().filter(|guest| !self.related.invited_again.contains(guest));
        match self.related.origin {
            Some(Origin::Rematch) => vec![News::Rematch],
            Some(Origin::SecondAnswer) if !is_host => vec![News::InvitedAgain],
            _ if is_host && self.game.outcome().is_none() => waiting.map(News::AlsoAnswered).collect(),
            _ if !is_host && facts.awaits_host && waiting.count() > 0 => vec![News::SeatContested],
            _ => Vec::new(),
        }
    }

    /// What has been decided on another player's request, until that player moves again.
    fn decision_for_another(&self) -> Option<News> {
        let facts = &self.game.facts;
        match (&facts.agreed, facts.closed_request) {
            _ if self.game.outcome().is_some() => None,
            (Some((asker, moves)), _) if !self.is_mine(Some(*asker)) => {
                Some(News::TakebackGranted(moves.clone()))
            }
            (_, Some((asker, true))) if !self.is_mine(Some(asker)) => Some(News::TakebackTurnedDown),
            _ => None,
        }
    }

    /// What has become of this player's own request, until they move again.
    fn takeback_news(&self, state: &State) -> Option<News> {
        let facts = &self.game.facts;
        if let Some((_, moves)) = facts.agreed.as_ref().filter(|(asker, _)| self.is_mine(Some(*asker))) {
            return Some(News::TakebackAgreed(moves.clone()));
        }
        let was_never_sent = self
            .extras
            .message
            .as_ref()
            .is_some_and(|last| last.kind == Unsent::Request && !last.is_sent && !last.may_have_left);
        if let Some((_, is_refused)) = facts.closed_request.filter(|(asker, _)| self.is_mine(Some(*asker))) {
            return (!was_never_sent).then_some(if is_refused {
                News::TakebackRefused
            } else {
                News::TakebackLapsed
            });
        }
        let request = self.my_request()?;
        (*state == State::YourTurn).then(|| News::TakebackOpen(request.moves.clone()))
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
                self.related.gives_way_to.iter().for_each(|id| offer(true, Step::Open(id.clone())));
                offer(true, Step::PutAway);
            }
            State::OwnFork(_) => offer(true, Step::Follow),
            State::SeatTaken | State::Closed(_) | State::Disputed => offer(true, Step::PutAway),
            State::Over => {
                offer(news.contains(&News::ResignationUnseen), Step::Resign);
                offer(
                    self.seat().is_some_and(|seat| self.game.facts.may_rematch.contains(&seat)),
                    Step::Rematch,
                );
                offer(self.is_by_message() && self.seating.opponent_of(self.me).is_some(), Step::SendAgain);
            }
            State::Superseded => {}
        }
        if news.contains(&News::DrawOffered) && steps.contains(&Step::Move) {
            steps.push(Step::AcceptDraw);
        }
        steps.extend(news.iter().filter_map(|news| match news {
            News::AlsoAnswered(guest) => Some(Step::InviteAgain(*guest)),
            _ => None,
        }));
        steps
    }

    /// A turn that came in a backup may have been sent from the machine that made it, and a mail that failed may have
    /// left all the same.
    fn may_amend(&self) -> bool {
        let may_have_left = self.extras.message.as_ref().is_some_and(|message| message.may_have_left);
        !may_have_left && !self.was_played_elsewhere() && self.game.facts.ends_with_free_move
    }
}
