//! The one line that goes before a link, so that a friend knows what it is without opening it.

use super::open_game::OpenGame;
use crate::log::{Mode, PublicKey, Seat, Takeback};
use crate::notation::Entry;
use crate::player::status::{Ending, State};
use crate::referee::Match;
use crate::transport::LongMessage;

/// A whole army's orders would crowd out the rest.
const LONGEST_MOVE_TOLD: usize = 24;

/// A message, and who sends it. It goes to other people, so it tells only of the game as anyone may see it.
struct CoverLine<'a> {
    game: &'a Match,
    seat: Seat,
    name: Option<&'a str>,
    /// In a group, "you" could be anyone.
    addressee: Option<&'a str>,
    ending: Option<Ending>,
}

impl CoverLine<'_> {
    fn sender(&self) -> &str {
        self.name.unwrap_or("I")
    }

    /// Who has done what, in which game.
    fn news(&self) -> String {
        let (log, title, sender) = (self.game.log(), self.game.rules().title(), self.sender());
        if self.game.resigned_sides().contains(&log.side_of(self.seat)) {
            return format!("{sender} resigned {title}.");
        }
        if let Some(takeback) = self.own_request() {
            return format!("{sender} asked to take back {takeback} in {title}.");
        }
        let deed = match (self.decision(), self.last_deed()) {
            (Some(decision), Some(deed)) => format!("{decision} and {deed}"),
            (Some(decision), None) => format!("{decision} in"),
            (None, Some(deed)) => deed,
            (None, None) => return format!("{sender} sent {title} at turn {}.", log.turns()),
        };
        format!("{sender} {deed} {title}.")
    }

    /// The last entry, if it is the sender's, in words that the game's title ends.
    fn last_deed(&self) -> Option<String> {
        let log = self.game.log();
        let last_entry = log.entries().len().checked_sub(1).and_then(|last| log.entry(last));
        let deed = match last_entry {
            _ if log.last_seat() != self.seat => return None,
            None => "invited you to",
            Some(Entry::Join) => "joined",
            Some(Entry::Reveal) => "rolled the last dice in",
            Some(Entry::Resign) => "resigned",
            Some(Entry::Accept) => "took the draw in",
            Some(Entry::Turn(turn)) => {
                let view = self.game.view(None);
                let spelled = view.position().in_words(&turn.to_string().replace(Entry::OFFER, ""));
                let offer = if view.position().draw_offered() { " and offered a draw" } else { "" };
                return Some(match spelled.len() > LONGEST_MOVE_TOLD {
                    true => format!("moved{offer} in"),
                    false => format!("played {spelled}{offer} in"),
                });
            }
        };
        Some(deed.to_owned())
    }

    /// What the sender has decided about the other player's take-back, until that player moves again.
    fn decision(&self) -> Option<&'static str> {
        let is_agreed_by_sender = |it: &Takeback| self.game.log().seat_of(it.entry - 1) != self.seat;
        match self.game.refusal() {
            Some(_) => Some("refused the take-back"),
            None => self
                .game
                .newly_agreed_takeback()
                .filter(|it| is_agreed_by_sender(it))
                .map(|_| "agreed to the take-back"),
        }
    }

    /// The move that the sender asks to take back.
    fn own_request(&self) -> Option<String> {
        let takeback = self.game.undecided_takeback()?;
        (self.game.log().last_seat() == self.seat)
            .then(|| crate::notation::excerpt(&self.game.view(None).position().in_words(&takeback.old)))
    }

    /// Whose turn it is, or who has won.
    fn outlook(&self) -> String {
        let own_side = self.game.log().side_of(self.seat);
        let to_them = |words: &str| match self.addressee {
            Some(name) => format!("{words}, {name}."),
            None => format!("{words}."),
        };
        match self.ending {
            Some(Ending::Won) => format!("{} won.", self.sender()),
            Some(Ending::Lost) => to_them("You won"),
            Some(_) => "It is a draw.".to_owned(),
            None if self.game.to_move().is_none() => "No result counts.".to_owned(),
            None if self.own_request().is_some() => to_them("You decide"),
            None if self.game.to_move() == Some(own_side) => {
                self.name.map_or("My turn.".to_owned(), |name| format!("{name}'s turn."))
            }
            None => to_them("Your turn"),
        }
    }
}

impl OpenGame {
    /// Whom this player's messages go to: the opponent, or the key that their seat is kept for.
    pub fn correspondent(&self) -> Option<PublicKey> {
        self.game().seating().correspondent_of(self.me())
    }

    fn cover<'a>(&'a self, message: &'a Match, name: Option<&'a str>) -> Option<CoverLine<'a>> {
        let is_old = self.status().state == State::Superseded;
        let seat = self.my_seat().filter(|_| self.has_seat() && self.mode() == Mode::TwoPlayer && !is_old)?;
        let addressee = self.transaction.addressee.as_deref();
        Some(CoverLine { game: message, seat, name, addressee, ending: self.status().ending })
    }

    /// What this player, as `name`, has done in [the message](Self::message). Unlike [`Self::covered`] it does not
    /// address the opponent, so it suits a whole group. `None` if the message is not the player's own.
    pub fn deed(&self, name: Option<&str>) -> Option<String> {
        self.cover(&self.message(), name).map(|cover| cover.news())
    }

    /// A line on [the message](Self::message), and then `body`, which is its link or text. The line says who sends it
    /// as `name`, which game, the move, and whose turn it is. Where that would make a chat fold a link, it says less.
    pub fn covered(&self, name: Option<&str>, body: &str) -> String {
        let game = self.message();
        let Some(cover) = self.cover(&game, name) else {
            return format!("{}. {}\n{body}", game.rules().title(), game.view(None).status());
        };
        let full = format!("{} {}\n{body}", cover.news(), cover.outlook());
        let short = format!("{}. {}\n{body}", game.rules().title(), cover.outlook());
        let only_short_fits = LongMessage::of(&full).is_some() && LongMessage::of(&short).is_none();
        if only_short_fits { short } else { full }
    }
}
