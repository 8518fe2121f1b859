//! What `pbm verify` makes of some messages, on a machine that has never seen the game.

use std::rc::Rc;

use pbm::game::{Outcome, Side};
use pbm::log::{PublicKey, Seat};
use pbm::player::Verification;
use pbm::referee::{ClaimChecker, ForkKind};
use pbm::transport::{Delivery, receive_with_forks};
use pollster::block_on;

use super::explore::Breach;
use super::machine::Machine;
use super::tiny::GAMES;

/// A text that has been sent. It is read once, since a search shows it to a judge again and again.
#[derive(Clone)]
pub struct Message {
    pub text: Rc<str>,
    pub read: Rc<Delivery>,
}

impl Message {
    #[track_caller]
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), read: Rc::new(receive_with_forks(text.as_bytes(), None, &GAMES).unwrap()) }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Judgement {
    pub entries: Vec<String>,
    pub outcome: Option<Outcome>,
    pub named: Option<PublicKey>,
    pub fork: Option<ForkKind>,
}

impl Judgement {
    /// The one case in which a judge cannot give a player their result.
    pub fn has_crossed_endings(&self) -> bool {
        self.fork == Some(ForkKind::CrossedEndings)
    }
}

pub fn verification<'a>(messages: impl IntoIterator<Item = &'a Message>) -> Verification {
    let read: Vec<&Delivery> = messages.into_iter().map(|message| &*message.read).collect();
    block_on(Machine::default().player().verify(&read))
}

pub fn judge<'a>(messages: impl IntoIterator<Item = &'a Message>) -> Result<Judgement, Breach> {
    let Verification { game, fork, .. } = verification(messages);
    let outcome = game.outcome();
    let mut checker = ClaimChecker::new(game.view(None));
    checker.check("result", &outcome.map(|outcome| outcome.name(game.rules())).into());
    let is_only_asked_for = game.undecided_takeback().is_some() && game.chosen_through(Seat::Creator) == 0;
    let is_askers_gain = game.is_complete()
        && game.resigners().next().is_none()
        && outcome.is_some_and(|it| it != Outcome::Won(Side::First));
    if !checker.differences.is_empty()
        || (is_only_asked_for && is_askers_gain && game.log().last_seat() == Seat::Guest)
    {
        return Err("a claim is checked against a result that does not count");
    }
    Ok(Judgement {
        entries: game.log().entries().to_vec(),
        outcome,
        named: fork.as_ref().and_then(|fork| fork.signer),
        fork: fork.map(|fork| fork.cause),
    })
}
