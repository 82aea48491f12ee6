//! Windows, pbuffers and pixmaps, and their attributes: section 3.5.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32};

use tgl::host::{self, BufferConfig, HostDrawable as _, MAX_SURFACE_SIZE};
use tgl_winsys::Drawable;
use tgl_winsys::x11::XConnection;

use crate::config::EglConfig;
use crate::constants::*;
use crate::error::{EglError, EglResult};

/// What a surface is, with the attributes that only such a surface has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SurfaceKind {
    /// `id` is the window's XID, and `render_buffer` is `EGL_BACK_BUFFER` or `EGL_SINGLE_BUFFER`.
    Window { id: u32, render_buffer: EGLint },
    /// `id` is the pixmap's XID.
    Pixmap { id: u32 },
    /// The size may be 0x0, which a canvas's cannot. `is_largest` is the value of `EGL_LARGEST_PBUFFER`.
    Pbuffer { width: EGLint, height: EGLint, is_largest: bool },
}

pub struct EglSurface {
    pub kind: SurfaceKind,
    pub config: EglConfig,
    pub drawable: Arc<Drawable>,
    /// Whether some thread draws on the surface or reads from it.
    pub is_current: AtomicBool,
    /// The value of `EGL_SWAP_BEHAVIOR`. It is only kept to be asked for: a swap always keeps the back buffer.
    swap_behavior: AtomicI32,
    /// The value of `EGL_MULTISAMPLE_RESOLVE`. It is only kept to be asked for: the default filter is a box.
    multisample_resolve: AtomicI32,
}

impl EglSurface {
    /// A surface for the X window `id`. The window's visual need not be the config's, since tgl converts the
    /// pixels.
    pub fn window(
        connection: &Arc<XConnection>,
        config: EglConfig,
        id: u32,
        attributes: impl Iterator<Item = (EGLint, EGLint)>,
    ) -> EglResult<Self> {
        let mut render_buffer = EGL_BACK_BUFFER;
        for (name, value) in attributes {
            match (name, value) {
                (EGL_RENDER_BUFFER, EGL_BACK_BUFFER | EGL_SINGLE_BUFFER) => render_buffer = value,
                _ => check_color_attribute(name, value)?,
            }
        }
        let screen = config.visual.ok_or(EglError::BadMatch)?.screen;
        let buffers = BufferConfig { double_buffered: render_buffer == EGL_BACK_BUFFER, ..config.buffers };
        let drawable = Drawable::window(connection, buffers, screen, id, connection.visual_of_window(id)?)?;
        Ok(Self::new(SurfaceKind::Window { id, render_buffer }, config, drawable))
    }

    /// A surface for the X pixmap `id`, which starts with the pixmap's pixels.
    pub fn pixmap(
        connection: &Arc<XConnection>,
        config: EglConfig,
        id: u32,
        mut attributes: impl Iterator<Item = (EGLint, EGLint)>,
    ) -> EglResult<Self> {
        attributes.try_for_each(|(name, value)| check_color_attribute(name, value))?;
        let visual = config.visual.ok_or(EglError::BadMatch)?;
        let drawable = Drawable::pixmap(connection, single_buffered(config), visual, id)?;
        Ok(Self::new(SurfaceKind::Pixmap { id }, config, drawable))
    }

    pub fn pbuffer(config: EglConfig, attributes: impl Iterator<Item = (EGLint, EGLint)>) -> EglResult<Self> {
        let mut width = 0;
        let mut height = 0;
        let mut is_largest = false;
        for (name, value) in attributes {
            match (name, value) {
                (EGL_WIDTH | EGL_HEIGHT, ..0) => return Err(EglError::BadParameter),
                (EGL_WIDTH, _) => width = value,
                (EGL_HEIGHT, _) => height = value,
                (EGL_LARGEST_PBUFFER, _) => is_largest = value != EGL_FALSE,
                // Any other value of these is for OpenGL ES alone.
                (EGL_TEXTURE_FORMAT | EGL_TEXTURE_TARGET, EGL_NO_TEXTURE)
                | (EGL_MIPMAP_TEXTURE, EGL_FALSE) => {}
                _ => check_color_attribute(name, value)?,
            }
        }
        if width.max(height) > MAX_SURFACE_SIZE && !is_largest {
            host::report_refusal(format_args!(
                "eglCreatePbufferSurface: {width}x{height} is more than {MAX_SURFACE_SIZE} pixels a side"
            ));
            return Err(EglError::BadAlloc);
        }
        let width = width.min(MAX_SURFACE_SIZE);
        let height = height.min(MAX_SURFACE_SIZE);
        let drawable = Drawable::pbuffer(single_buffered(config), width.max(1), height.max(1))?;
        Ok(Self::new(SurfaceKind::Pbuffer { width, height, is_largest }, config, drawable))
    }

    fn new(kind: SurfaceKind, config: EglConfig, drawable: Drawable) -> Self {
        Self {
            kind,
            config,
            drawable: Arc::new(drawable),
            is_current: AtomicBool::new(false),
            swap_behavior: AtomicI32::new(EGL_BUFFER_PRESERVED),
            multisample_resolve: AtomicI32::new(EGL_MULTISAMPLE_RESOLVE_DEFAULT),
        }
    }

    /// Whether this is the surface of the X window or pixmap that now has the XID `xid`.
    pub fn is_on(&self, xid: u32) -> bool {
        match self.kind {
            SurfaceKind::Window { id, .. } => id == xid && !self.drawable.has_lost_window(),
            SurfaceKind::Pixmap { id } => id == xid,
            SurfaceKind::Pbuffer { .. } => false,
        }
    }

    /// The value of `EGL_RENDER_BUFFER`.
    pub fn render_buffer(&self) -> EGLint {
        match self.kind {
            SurfaceKind::Window { render_buffer, .. } => render_buffer,
            SurfaceKind::Pixmap { .. } => EGL_SINGLE_BUFFER,
            SurfaceKind::Pbuffer { .. } => EGL_BACK_BUFFER,
        }
    }

    /// The value of an attribute of table 3.5, or `None` if only a pbuffer has it and this is none.
    pub fn attribute(&self, name: EGLint) -> EglResult<Option<EGLint>> {
        let bounds = || self.drawable.query_bounds().unwrap_or_else(|_| self.drawable.canvas().bounds());
        Ok(Some(match (name, self.kind) {
            (EGL_WIDTH, SurfaceKind::Pbuffer { width, .. }) => width,
            (EGL_HEIGHT, SurfaceKind::Pbuffer { height, .. }) => height,
            (EGL_WIDTH, _) => bounds().width(),
            (EGL_HEIGHT, _) => bounds().height(),
            (EGL_LARGEST_PBUFFER, SurfaceKind::Pbuffer { is_largest, .. }) => is_largest.into(),
            (EGL_TEXTURE_FORMAT | EGL_TEXTURE_TARGET, SurfaceKind::Pbuffer { .. }) => EGL_NO_TEXTURE,
            (EGL_MIPMAP_TEXTURE | EGL_MIPMAP_LEVEL, SurfaceKind::Pbuffer { .. }) => 0,
            (
                EGL_LARGEST_PBUFFER | EGL_TEXTURE_FORMAT | EGL_TEXTURE_TARGET | EGL_MIPMAP_TEXTURE
                | EGL_MIPMAP_LEVEL,
                _,
            ) => {
                return Ok(None);
            }
            (EGL_CONFIG_ID, _) => self.config.id,
            (EGL_RENDER_BUFFER, _) => self.render_buffer(),
            (EGL_SWAP_BEHAVIOR, _) => self.swap_behavior.load(Relaxed),
            (EGL_MULTISAMPLE_RESOLVE, _) => self.multisample_resolve.load(Relaxed),
            (EGL_GL_COLORSPACE, _) => EGL_GL_COLORSPACE_LINEAR,
            (EGL_VG_COLORSPACE, _) => EGL_VG_COLORSPACE_SRGB,
            (EGL_VG_ALPHA_FORMAT, _) => EGL_VG_ALPHA_FORMAT_NONPRE,
            (EGL_HORIZONTAL_RESOLUTION | EGL_VERTICAL_RESOLUTION | EGL_PIXEL_ASPECT_RATIO, _) => EGL_UNKNOWN,
            _ => return Err(EglError::BadAttribute),
        }))
    }

    /// `eglSurfaceAttrib`.
    pub fn set_attribute(&self, name: EGLint, value: EGLint) -> EglResult {
        match (name, value) {
            (EGL_SWAP_BEHAVIOR, EGL_BUFFER_PRESERVED | EGL_BUFFER_DESTROYED) => {
                self.swap_behavior.store(value, Relaxed);
            }
            (EGL_MULTISAMPLE_RESOLVE, EGL_MULTISAMPLE_RESOLVE_DEFAULT | EGL_MULTISAMPLE_RESOLVE_BOX) => {
                self.multisample_resolve.store(value, Relaxed);
            }
            // Only a surface that OpenGL ES can draw on has a mipmap level.
            (EGL_SWAP_BEHAVIOR | EGL_MULTISAMPLE_RESOLVE | EGL_MIPMAP_LEVEL, _) => {
                return Err(EglError::BadParameter);
            }
            _ => return Err(EglError::BadAttribute),
        }
        Ok(())
    }

    /// Copies the colour buffer that OpenGL draws on to the X pixmap `id`, which must have its size.
    pub fn copy_to_pixmap(&self, connection: &Arc<XConnection>, id: u32) -> EglResult {
        let visual = self.config.visual.ok_or(EglError::BadMatch)?;
        let buffers = BufferConfig { alpha: self.config.buffers.alpha, ..BufferConfig::default() };
        let pixmap = Drawable::pixmap(connection, buffers, visual, id)?;
        if pixmap.canvas().bounds() != self.drawable.canvas().bounds() {
            return Err(EglError::BadMatch);
        }
        self.drawable.canvas().copy_back_buffer_to(pixmap.canvas());
        Ok(pixmap.finish()?)
    }
}

fn single_buffered(config: EglConfig) -> BufferConfig {
    BufferConfig { double_buffered: false, ..config.buffers }
}

/// Checks an attribute that every kind of surface can be created with. Only their defaults can be had.
fn check_color_attribute(name: EGLint, value: EGLint) -> EglResult {
    let error = match (name, value) {
        (EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_LINEAR)
        | (EGL_VG_COLORSPACE, EGL_VG_COLORSPACE_SRGB)
        | (EGL_VG_ALPHA_FORMAT, EGL_VG_ALPHA_FORMAT_NONPRE) => return Ok(()),
        (EGL_GL_COLORSPACE, EGL_GL_COLORSPACE_SRGB)
        | (EGL_VG_COLORSPACE, EGL_VG_COLORSPACE_LINEAR)
        | (EGL_VG_ALPHA_FORMAT, EGL_VG_ALPHA_FORMAT_PRE) => EglError::BadMatch,
        _ => EglError::BadAttribute,
    };
    host::report_refusal(format_args!("tgl has no EGL surface with the attribute {name:#x} = {value:#x}"));
    Err(error)
}
