//! Two versions of a game, in words that a referee can act on.

use crate::cli::failure::Failure;
use crate::game::Outcome;
use crate::log::{PublicKey, Seat};
use crate::notation::{Entry, excerpt};
use crate::player::{Contacts, Verification, Version};
use crate::referee::{Fork, ForkKind};

const MOST_VERSIONS_SHOWN: usize = 8;

pub struct ForkReport<'a> {
    pub verification: &'a Verification,
    pub fork: &'a Fork,
    /// What to call each message.
    pub labels: &'a [String],
    pub contacts: &'a Contacts,
}

impl ForkReport<'_> {
    pub fn failure(&self) -> Failure {
        let Self { verification: Verification { game, versions, .. }, fork, .. } = self;
        let versions =
            crate::notation::cut_short(versions.iter().map(|it| self.line_on(it)), MOST_VERSIONS_SHOWN);
        let lines = [vec![self.cause()], versions, vec![self.consequence()], Vec::from_iter(self.way_out())];
        Failure::new(fork.kind(), lines.concat().join("\n"))
            .with("relation", "fork")
            .with("entry", fork.entry)
            .with("forked_by", fork.signer.map(|key| key.to_string()))
            .with("result", game.outcome().map(|outcome| outcome.name(game.rules())))
    }

    /// Anyone can change the name in a message, so that one never stands without its key.
    fn name_of(&self, key: PublicKey) -> String {
        let sent =
            self.verification.game.names().find(|(named, _)| *named == key).map(|(_, name)| name.to_owned());
        match (self.contacts.name_of(key), sent.or_else(|| self.contacts.shown_name(key))) {
            (Some(given), _) => given,
            (None, Some(sent)) => format!("key {}, which calls itself {sent}", key.short()),
            (None, None) => format!("key {}", key.short()),
        }
    }

    fn side(&self, seat: Seat) -> &'static str {
        let game = &self.verification.game;
        game.rules().side_name(game.log().side_of(seat))
    }

    fn signer(&self) -> Option<Seat> {
        self.verification.game.seat_of(self.fork.signer?)
    }

    fn cause(&self) -> String {
        let Fork { turn, texts: [played, promised], .. } = self.fork;
        let signer = self.signer().zip(self.fork.signer);
        let signer =
            signer.map(|(seat, key)| format!("The player of {} ({})", self.side(seat), self.name_of(key)));
        let signer = signer.unwrap_or_else(|| "One player".to_owned());
        match self.fork.cause {
            ForkKind::Invitation => {
                "These are two different invitations that share one game id. Ask their sender \
                 to start a new game."
                    .to_owned()
            }
            ForkKind::SecondAnswer => {
                "Two people have answered one invitation, which is no one's fault.".to_owned()
            }
            ForkKind::SecondGame => {
                format!("{signer} has played one invitation against two different opponents.")
            }
            ForkKind::SignedTwice => format!("{signer} has signed two different moves for turn {turn}."),
            ForkKind::BrokenPromise => {
                format!(
                    "{signer} played {played} in turn {turn}, after signing {promised} as a conditional move."
                )
            }
            ForkKind::LateConsent => {
                format!("A take-back of turn {turn} was agreed to after the game had gone on.")
            }
            ForkKind::CrossedEndings => format!(
                "A take-back of turn {turn} was agreed to, and each player ended the game before the other's message came."
            ),
        }
    }

    fn line_on(&self, version: &Version) -> String {
        let Version { message, log, is_answered } = version;
        let (label, index) = (&self.labels[*message], self.fork.entry - 1);
        if let (ForkKind::SecondAnswer | ForkKind::SecondGame, Some(guest)) =
            (self.fork.cause, log.log().key_of(Seat::Guest))
        {
            let state = match log.outcome() {
                Some(outcome) => self.result(outcome),
                None if log.is_complete() => "its ending does not count".to_owned(),
                None if *is_answered => "it has not ended".to_owned(),
                None => "the inviter has not answered".to_owned(),
            };
            return format!("  {label} has the game with {}: {state}.", self.name_of(guest));
        }
        let other = self.side(log.log().seat_of(index).other());
        let fate = match (is_answered, log.is_complete() && log.log().entries().len() == index + 1) {
            (_, true) => "which ends the game".to_owned(),
            (true, _) => format!("which {other} answered"),
            (false, _) => format!("which {other} has not answered"),
        };
        format!("  {label} has {}, {fate}.", excerpt(&log.in_words(&log.log().entries()[index])))
    }

    fn result(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Won(side) => {
                format!("it counts as won by {}", self.verification.game.rules().side_name(side))
            }
            _ => "it counts as drawn".to_owned(),
        }
    }

    fn consequence(&self) -> String {
        let Verification { game, versions, .. } = self.verification;
        let standing = self.fork.entry.checked_sub(1).and_then(|index| game.log().entries().get(index));
        let with =
            standing.map(|entry| format!(" with {}", excerpt(&game.in_words(entry)))).unwrap_or_default();
        let is_played = |it: &Version| {
            it.is_answered && it.log.log().head_at(self.fork.entry) == game.log().head_at(self.fork.entry)
        };
        match (self.fork.cause, game.outcome()) {
            (ForkKind::SecondGame, _) => {
                "Each of the two opponents keeps the result of their own game.".to_owned()
            }
            (ForkKind::SecondAnswer, None) => {
                "The game is with the one whom the inviter answers. The other needs a new invitation."
                    .to_owned()
            }
            (ForkKind::CrossedEndings, _) => {
                "Each player keeps their own result, and for anyone else no result counts.".to_owned()
            }
            (_, Some(Outcome::Won(side))) => {
                format!("The game counts as won by {}.", game.rules().side_name(side))
            }
            (_, Some(_)) => "The game counts as drawn.".to_owned(),
            (ForkKind::Invitation, _) => "Start a new game.".to_owned(),
            _ if game.is_unsettled() => "The result is not settled.".to_owned(),
            (ForkKind::SignedTwice, _) if !versions.iter().any(is_played) => {
                "The game has not ended. It goes on with the move that the other player answers.".to_owned()
            }
            _ => format!("The game has not ended. It goes on{with}."),
        }
    }

    /// Which message would settle what is open.
    fn way_out(&self) -> Option<String> {
        let signer = self.signer()?;
        let Verification { game, versions, .. } = self.verification;
        let has_void_ending = game.is_unsettled() || versions.iter().any(|it| it.log.is_unsettled());
        let other = signer.other();
        if has_void_ending && game.chosen_through(other) < self.fork.entry {
            return Some(format!(
                "One version has ended, but pbm cannot tell whether that was really played. Ask the player of {} to \
                 open both logs with pbm show, and to send you what pbm export prints. Then verify that log with \
                 these.",
                self.side(other)
            ));
        }
        let is_move = |it: &Version| matches!(it.log.log().entry(self.fork.entry - 1), Some(Entry::Turn(_)));
        let of_requests = format!(
            " Or one move may have been only a take-back request. If it was, the log that pbm export prints for {} \
             will say so when you verify it with these.",
            self.side(signer)
        );
        (self.fork.cause == ForkKind::SignedTwice).then(|| {
            let other_cause = if versions.iter().all(is_move) { of_requests.as_str() } else { "" };
            format!("This can happen by playing on two devices.{other_cause}")
        })
    }
}
