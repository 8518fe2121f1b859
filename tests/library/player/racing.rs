//! Two runs, or two tabs, on one storage that answers later.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use pbm::player::{MemoryStorage, Storage, StorageError, TurnRequest};
use pollster::block_on;

use crate::common::cheats::windmills;
use crate::common::games::Chooser;
use crate::common::person::*;

/// Lets the other run go on before each thing that it does.
struct Unhurried(MemoryStorage);

async fn give_way() {
    let mut has_waited = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

impl Storage for Unhurried {
    async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        give_way().await;
        self.0.read(name).await
    }

    async fn names(&self, folder: &str) -> Result<Vec<String>, StorageError> {
        give_way().await;
        self.0.names(folder).await
    }

    async fn replace(
        &self,
        name: &str,
        expected: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<bool, StorageError> {
        give_way().await;
        self.0.replace(name, expected, new).await
    }
}

/// Plays both turns on one log, with their steps shuffled. The answers are in the order of their ending.
fn race(person: &Person, log: &str, turns: [&str; 2], seed: u64) -> Vec<Answer> {
    let run = async |turn: &str, seed: u64| {
        let tab = Person::on(Unhurried(person.player.storage().clone()), seed);
        tab.player.play(&pasted(log), &TurnRequest::typed(turn)).await
    };
    let mut runs: Vec<Pin<Box<dyn Future<Output = Answer>>>> =
        vec![Box::pin(run(turns[0], 10)), Box::pin(run(turns[1], 11))];
    let mut chooser = Chooser::new(seed);
    let mut answers = Vec::new();
    while !runs.is_empty() {
        let index = chooser.below(runs.len());
        if let Poll::Ready(answer) = runs[index].as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            answers.push(answer);
            drop(runs.remove(index));
        }
    }
    answers
}

#[track_caller]
fn assert_one_is_signed(person: &Person, answers: Vec<Answer>) {
    let (signed, refused): (Vec<Answer>, Vec<Answer>) = answers.into_iter().partition(Result::is_ok);
    assert_eq!(refused.into_iter().map(refusal).collect::<Vec<_>>(), ["stale"]);
    let signed = sent(signed.into_iter().next().unwrap());
    assert_eq!(person.newest(&signed), signed);
}

#[test]
fn of_two_turns_at_once_one_is_signed() {
    for seed in 0..50 {
        let (ann, _, log) = opened_draughtagons();
        assert_one_is_signed(&ann, race(&ann, &log, ["K7-K6", "J7-J6"], seed));
    }
}

#[test]
fn two_first_turns_at_once_make_one_key_and_one_turn() {
    let log = windmills()[1].to_string();
    for seed in 0..200 {
        let bob = Person::new();
        assert_one_is_signed(&bob, race(&bob, &log, ["E6", "E5"], seed));
        assert_eq!(block_on(bob.player.public_keys()).unwrap().len(), 1);
    }
}

#[test]
fn the_same_first_turn_twice_at_once_gives_one_log() {
    let log = windmills()[1].to_string();
    for seed in 0..50 {
        let logs: Vec<String> =
            race(&Person::new(), &log, ["E6", "E6"], seed).into_iter().map(sent).collect();
        assert_eq!(logs[0], logs[1]);
    }
}
