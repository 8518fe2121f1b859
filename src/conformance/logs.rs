//! What must hold for a signed game: every machine reaches the same state from its log.

use std::collections::BTreeSet;

use super::random_player::RandomPlayer;
use super::{Checked, Scenario, Violation, require};
use crate::game::Chance;
use crate::log::{DiceKind, SecretKey};
use crate::referee::{Invitation, Match};
use crate::{games, render, transport};

pub(super) fn check(scenario: &Scenario, seed: u64) -> Result<(), Violation> {
    let has_sealed_dice = scenario.rules.chance != Chance::None && !scenario.solo;
    let kinds = if has_sealed_dice { &[DiceKind::Open, DiceKind::Sealed][..] } else { &[DiceKind::Open] };
    for &dice in kinds {
        let mut entries = Vec::new();
        let verdict = play_out(&scenario.invitation(seed, dice), &mut RandomPlayer::new(!seed), &mut entries);
        verdict.map_err(|requirement| scenario.violation(&entries, requirement))?;
    }
    Ok(())
}

fn start(invitation: &Invitation, key: &SecretKey) -> Checked<Match> {
    Match::start(invitation, key, [0; 16]).map_err(|error| format!("the game cannot be started: {error}"))
}

fn play_out(invitation: &Invitation, player: &mut RandomPlayer, entries: &mut Vec<String>) -> Checked {
    let keys = [1, 2].map(|byte| SecretKey::from_bytes([byte; 32]));
    let mut game = start(invitation, &keys[0])?;
    while let Some((_, side)) = game.view(None).awaits() {
        if entries.len() < 4 || entries.len().is_power_of_two() {
            check_replay(&game)?;
        }
        let key = &keys[side.index()];
        let seen = game.view(Some(key));
        let entry = match seen.awaits().and_then(|(awaits, _)| awaits.only_entry()) {
            Some(entry) => entry.to_string(),
            None => player.turn(seen.position()),
        };
        game = game.play(key, &entry, [1; 16]).map_err(|refusal| format!("{entry} is refused: {refusal}"))?;
        entries.push(entry);
    }
    check_replay(&game)?;
    check_facts(&game, &keys[0])?;
    check_paste(&game)?;
    let picture = render::svg(&game.view(None).scene());
    require(picture.contains("<svg"), || "the last position must have a picture".to_owned())
}

fn check_replay(game: &Match) -> Checked {
    let view = game.view(None);
    for text in [game.log().to_string(), game.packed()] {
        let copy = Match::verify_among(&text, &[game.rules()])
            .map_err(|error| format!("the game's own log must verify, but: {error}"))?;
        let replayed = copy.view(None);
        require(replayed.state() == view.state() && replayed.scene() == view.scene(), || {
            "the same turns and dice must always lead to the same position".to_owned()
        })?;
    }
    Ok(())
}

fn check_facts(game: &Match, key: &SecretKey) -> Checked {
    // Draughtagons has no facts, so its state holds just the keys that every game has.
    let shared = start(&Invitation::new(&games::DRAUGHTAGONS, [0; 8]), key)?.view(None).state();
    let mut names = BTreeSet::new();
    for (name, _) in game.view(None).position().game().facts() {
        require(shared.get(name).is_none() && names.insert(name), || {
            format!("the state has the key \"{name}\" already, so a fact needs another name")
        })?;
    }
    Ok(())
}

fn check_paste(game: &Match) -> Checked {
    let text = game.to_string();
    let (first_line, second_line) = text.split_at(text.len() / 2);
    let reply = format!("Good game!\n\n> {first_line}\n> {second_line}\n");
    let delivery = transport::receive(reply.as_bytes(), None, &[game.rules()]);
    require(delivery.is_ok_and(|found| found.game.to_string() == text), || {
        "the game's log must be found in a quoted reply".to_owned()
    })
}
