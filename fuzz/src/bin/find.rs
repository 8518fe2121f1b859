//! Any bytes, as a paste.

#![no_main]

libfuzzer_sys::fuzz_target!(|paste: &[u8]| {
    match pbm::transport::find(paste) {
        Ok(found) => {
            let again = pbm::transport::find(found.game.to_string().as_bytes()).unwrap();
            assert!(again.game.log() == found.game.log() && again.doubt.is_none());
        }
        Err(error) => pbm_fuzz::assert_printable(&error.to_string()),
    }
});
