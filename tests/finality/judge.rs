//! What `pbm verify` makes of some messages, on a machine that has never seen the game.

use std::rc::Rc;

use pbm::game::Outcome;
use pbm::log::PublicKey;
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
    let Verification { game, verdict, fork, .. } = verification(messages);
    let outcome = verdict.outcome;
    let view = game.view(None);
    let mut checker = ClaimChecker::new(&view);
    checker.check("result", &outcome.map(|outcome| outcome.name(game.rules())).into());
    if fork.is_none() && !checker.differences.is_empty() {
        return Err("a claim is checked against a result that does not count");
    }
    Ok(Judgement {
        entries: game.log().entries().to_vec(),
        outcome,
        named: fork.as_ref().and_then(|fork| fork.signer),
        fork: fork.map(|fork| fork.cause),
    })
}
