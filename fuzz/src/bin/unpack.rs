//! Any count and any ranks, behind a well-formed seal. They are decoded before any signature is checked.

#![no_main]

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;

libfuzzer_sys::fuzz_target!(|input: ([u8; 2], u16, &[u8])| {
    let (terms, count, ranks) = input;
    let Some((game, _)) = pbm_fuzz::start(terms) else { return };
    let mut log = game.log().clone();
    for signer in [1, 2].into_iter().take(usize::from(count)) {
        log.sign_unchecked("pass", &pbm_fuzz::key(signer), [0; 16]);
    }
    let text = log.to_string();
    let fields: Vec<&str> = text.trim_end_matches(",end").splitn(5, '/').collect();
    let seal = BASE64.encode([&BASE64.decode(fields[4]).unwrap(), ranks].concat());
    pbm_fuzz::check(&format!("{}/packed:{}/{seal},end", fields[..3].join("/"), count % 512));
});
