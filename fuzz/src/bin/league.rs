//! The texts of a league: the frozen ones with any bytes spliced in, and correctly signed ones with any fields.

#![no_main]

use std::sync::LazyLock;

use ed25519_dalek::{Signer, SigningKey};
use pbm::games::ALL;
use pbm::player::{MemoryStorage, Player};
use pbm::transport::Collection;
use pbm_fuzz::{Fixed, Splice, assert_printable};
use pollster::block_on;
use serde_json::Value;
use sha2::{Digest, Sha256};

/// The secret of the key that organises the frozen leagues.
const ORGANISER: [u8; 32] = [9; 32];

const FILES: [&str; 2] = [
    include_str!("../../../tests/frozen/leagues.json"),
    include_str!("../../../tests/frozen/league-seasons.json"),
];

static VECTORS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    FILES.iter().flat_map(|file| serde_json::from_str::<Vec<Value>>(file).unwrap()).collect()
});

/// A text with one field changed, and signed again, so that it gets past the signature to the rules.
fn signed_again(text: &str, field: usize, splice: &Splice) -> Option<String> {
    let parts: Vec<&str> = text.strip_prefix("pbmleague1,")?.strip_suffix(",fin")?.split(',').collect();
    let key = SigningKey::from_bytes(&ORGANISER);
    let mut fields: Vec<Vec<u8>> = parts.get(3..)?.iter().filter_map(|part| hex::decode(part).ok()).collect();
    fields.push(Vec::new());
    let field = field % fields.len();
    fields[field] = splice.applied_to(&fields[field]);
    fields.retain(|field| !field.is_empty());
    fields.insert(0, key.verifying_key().to_bytes().to_vec());

    let mut hasher = Sha256::new();
    for part in [format!("pbm1 league {}", parts[0]).into_bytes()].iter().chain(&fields) {
        hasher.update((part.len() as u32).to_be_bytes());
        hasher.update(part);
    }
    fields.insert(0, key.sign(&hasher.finalize()).to_bytes().to_vec());
    let fields: Vec<String> = fields.iter().map(hex::encode).collect();
    Some(format!("pbmleague1,{},{},fin", parts[0], fields.join(",")))
}

/// Every table of someone who gets these messages one by one.
fn tables_after<'a>(messages: impl Iterator<Item = &'a Vec<u8>>) -> Vec<String> {
    let player = Player::new(MemoryStorage::default(), Fixed(1), ALL);
    for message in messages {
        let mut collection = Collection::new(ALL);
        let _ = collection.read("a message", &message[..], None);
        let collected = collection.finish();
        block_on(player.import(&collected.games)).unwrap();
        for remark in block_on(player.import_leagues(&collected)).unwrap().remarks {
            assert_printable(&remark.message);
        }
    }
    let leagues = block_on(player.leagues()).unwrap();
    assert_eq!(leagues.damaged, []);
    leagues.tables.iter().map(|table| table.html()).collect()
}

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<(u8, Option<u8>, Splice)>)| {
    let (choice, edits) = input;
    let texts = VECTORS[usize::from(choice) % VECTORS.len()]["texts"].as_array().unwrap();
    let mut messages: Vec<Vec<u8>> = texts.iter().map(|text| text.as_str().unwrap().into()).collect();
    for (index, field, splice) in edits.iter().take(8) {
        let original = &messages[usize::from(*index) % messages.len()];
        messages.extend(match field {
            Some(field) => {
                signed_again(&String::from_utf8_lossy(original), (*field).into(), splice).map(Into::into)
            }
            None => Some(splice.applied_to(original)),
        });
    }
    let tables = tables_after(messages.iter());
    tables.iter().for_each(|table| assert_printable(table));
    assert_eq!(tables, tables_after(messages.iter().rev()));
});
