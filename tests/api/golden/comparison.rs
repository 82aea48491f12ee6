//! Draws a scene in every configuration, and compares the result with its PNG file.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use tgl::ffi::*;

use crate::support::*;

/// The width and height of every scene, in pixels. It divides into 2, 3 or 4 panels each way.
pub const SIDE: i32 = 96;

/// The opaque slate blue that a scene starts on, as `0xAARRGGBB`.
pub const BACKGROUND: u32 = 0xff20_2838;

/// Rows of RGB bytes, from the top, and [`SIDE`] rows in all.
#[derive(PartialEq)]
struct GoldenPicture {
    width: u32,
    bytes: Vec<u8>,
}

impl GoldenPicture {
    /// Takes colours as `0xAARRGGBB`. If any is not opaque, the alphas appear to the right, as greys.
    fn from_colors(colors: &[u32]) -> Self {
        let shows_alpha = colors.iter().any(|color| color >> 24 != 0xff);
        let mut bytes = Vec::new();
        for row in colors.chunks(SIDE as usize) {
            for color in row {
                bytes.extend(&color.to_be_bytes()[1..]);
            }
            if shows_alpha {
                for color in row {
                    bytes.extend([(color >> 24) as u8; 3]);
                }
            }
        }
        let width = if shows_alpha { 2 * SIDE } else { SIDE };
        Self { width: width as u32, bytes }
    }

    fn load(path: &Path) -> Result<Self, png::DecodingError> {
        let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().expect("the picture fits in memory")];
        let width = reader.next_frame(&mut bytes)?.width;
        Ok(Self { width, bytes })
    }

    fn save(&self, path: &Path) -> Result<(), png::EncodingError> {
        fs::create_dir_all(path.parent().expect("the file is in a folder"))?;
        let mut encoder = png::Encoder::new(File::create(path)?, self.width, SIDE as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.bytes)?;
        writer.finish()
    }
}

/// Draws `scene` in a new context that has every buffer, over [`BACKGROUND`].
fn render(scene: &impl Fn(), samples: i32, simd_level: i32, threads: i32) -> GoldenPicture {
    let context =
        TestContext::with(SIDE, SIDE, TGL_FORMAT_BGRA8888, &[(GL_ACCUM_RED_BITS, 16), (GL_SAMPLES, samples)]);
    assert!(tglSetOption(TGL_SIMD_LEVEL, simd_level), "{}", error_message());
    assert!(tglSetOption(TGL_THREADS, threads), "{}", error_message());
    clear(BACKGROUND);
    scene();
    context.present();
    assert_no_error();
    GoldenPicture::from_colors(&context.colors())
}

/// Asserts that `scene` draws `pictures/<name>.png`. With `TGL_RENEW_GOLDEN` set, it first rewrites that
/// file if its pixels differ.
#[track_caller]
pub fn assert_golden(name: &str, scene: impl Fn()) {
    assert_golden_with_samples(name, 0, scene);
}

/// Does the same on a surface whose attribute `GL_SAMPLES` is `samples`.
#[track_caller]
pub fn assert_golden_with_samples(name: &str, samples: i32, scene: impl Fn()) {
    let file_name = format!("{name}.png");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/api/golden/pictures").join(&file_name);
    if std::env::var_os("TGL_RENEW_GOLDEN").is_some() {
        let picture = render(&scene, samples, TGL_SIMD_BASELINE, 1);
        if !GoldenPicture::load(&path).is_ok_and(|old| old == picture) {
            picture.save(&path).expect("the golden picture can be written");
        }
    }
    let expected = GoldenPicture::load(&path).unwrap_or_else(|error| {
        panic!("cannot read {}: {error}. TGL_RENEW_GOLDEN=1 makes the file.", path.display())
    });

    for &simd_level in SIMD_LEVELS {
        for threads in [1, 4] {
            let actual = render(&scene, samples, simd_level, threads);
            if actual != expected {
                let actual_path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("golden").join(&file_name);
                actual.save(&actual_path).expect("the actual picture can be written");
                panic!(
                    "at SIMD level {simd_level:#x} with {threads} threads, the picture differs from {}.\n\
                     The actual one is in {}. If it is right, run again with TGL_RENEW_GOLDEN=1.",
                    path.display(),
                    actual_path.display(),
                );
            }
        }
    }
}
