//! The one line that goes before a link, so that a friend knows what it is without opening it.

use super::open_game::OpenGame;
use crate::log::{Mode, PublicKey, Seat};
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
        if self.game.refusal().is_some() {
            return format!("{sender} refused the take-back in {title}.");
        }
        let last_entry = log.entries().len().checked_sub(1).and_then(|last| log.entry(last));
        match last_entry {
            _ if log.last_seat() != self.seat => format!("{sender} sent {title} at turn {}.", log.turns()),
            None => format!("{sender} invited you to {title}."),
            Some(Entry::Join) => format!("{sender} joined {title}."),
            Some(Entry::Reveal) => format!("{sender} rolled the last dice in {title}."),
            Some(Entry::Resign) => format!("{sender} resigned {title}."),
            Some(Entry::Accept) => format!("{sender} took the draw in {title}."),
            Some(Entry::Turn(turn)) => {
                let spelled =
                    self.game.view(None).position().in_words(&turn.to_string().replace(Entry::OFFER, ""));
                let deed = if spelled.len() > LONGEST_MOVE_TOLD {
                    "moved".to_owned()
                } else {
                    format!("played {spelled}")
                };
                let offer =
                    if self.game.view(None).position().draw_offered() { " and offered a draw" } else { "" };
                format!("{sender} {deed}{offer} in {title}.")
            }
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
        match self.ending {
            Some(Ending::Won) => format!("{} won.", self.sender()),
            Some(Ending::Lost) => "You won.".to_owned(),
            Some(_) => "It is a draw.".to_owned(),
            None if self.game.to_move().is_none() => "No result stands.".to_owned(),
            None if self.own_request().is_some() => "You decide.".to_owned(),
            None if self.game.to_move() == Some(own_side) => {
                self.name.map_or("My turn.".to_owned(), |name| format!("{name}'s turn."))
            }
            None => "Your turn.".to_owned(),
        }
    }
}

impl OpenGame {
    /// Whom this player's messages go to: the opponent, or the key that their seat is kept for.
    pub fn correspondent(&self) -> Option<PublicKey> {
        let seating = self.game().seating();
        match self.my_seat()? {
            Seat::Creator => seating.guest.or(seating.invited),
            Seat::Guest => Some(seating.creator),
        }
    }

    fn cover<'a>(&self, message: &'a Match, name: Option<&'a str>) -> Option<CoverLine<'a>> {
        let is_old = self.status().state == State::Superseded;
        let seat = self.my_seat().filter(|_| self.has_seat() && self.mode() == Mode::TwoPlayer && !is_old)?;
        Some(CoverLine { game: message, seat, name, ending: self.status().ending })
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
