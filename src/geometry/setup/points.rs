//! The setup of points and point sprites (section 3.3).

use glam::{DVec2, Vec2};

use super::PrimitiveSetup;
use crate::base::OutOfMemory;
use crate::frame::MAX_WIDTH;
use crate::geometry::clip::ClipVertex;
use crate::geometry::rounding::{ceil, floor};
use crate::geometry::viewport::pixels_between;
use crate::geometry::{Triangle, TriangleBuffer, TriangleFlags};

impl PrimitiveSetup<'_> {
    /// A point is one right triangle with twice the sides of the point's square, to which its bounds cut it.
    #[inline]
    pub(super) fn point(
        &mut self,
        vertex: &ClipVertex,
        mut triangle: Triangle,
        buffer: &mut TriangleBuffer,
    ) -> Result<(), OutOfMemory> {
        let points = &self.state.points;
        let radius = self.point_size(vertex) / 2.0;
        let mut centre = vertex.screen();
        let mut half_side = radius;
        if points.smooth {
            triangle.flags = TriangleFlags::ROUND;
            // The disc touches pixels whose centres are up to half a pixel outside its square.
            half_side += 0.5;
        } else if !points.sprite {
            // The square snaps to whole pixels. As in Mesa's llvmpipe, a tie in its size goes down, and one
            // in its position goes right and up.
            half_side = ceil(DVec2::splat(2.0 * radius - 0.5)).x / 2.0;
            let corner = centre - half_side;
            centre = DVec2::new(floor(corner).x + 0.5, ceil(corner).y - 0.5) + half_side;
        }
        let low = self.snapped(centre - half_side);
        let high = self.snapped(centre + half_side);
        let bounds = pixels_between(low, high).intersect(self.clip);
        if bounds.is_empty() {
            return Ok(());
        }

        // These are the corners, with the square from 0 to 1, and so also a sprite's texture coordinates. The
        // long side touches the square at its top right, where a pixel's centre counts as outside.
        let unit_corners = [Vec2::new(0.0, 1.0), Vec2::new(2.0, 1.0), Vec2::new(0.0, -1.0)];
        for (corner, unit) in triangle.corners.iter_mut().zip(unit_corners) {
            let position = low + (high - low) * unit;
            let from_centre = position - centre.as_vec2();
            let coverage = [from_centre.x, from_centre.y, radius as f32, 0.0];
            *corner = self.push_corner(&vertex.slots, position, coverage, buffer)?;
            for (params, slot) in self.state.coordinates.iter().zip(self.varyings.coordinates) {
                if let Some(slot) = slot
                    && params.as_ref().is_some_and(|params| params.sprite)
                {
                    buffer.slots.set(*corner as usize + usize::from(slot), [unit.x, unit.y, 0.0, 1.0]);
                }
            }
        }
        self.flags |= triangle.flags;
        buffer.push_bounded(triangle, bounds)
    }

    /// The point's size in pixels, after attenuation and clamping. Only an antialiased one can be below 1.
    #[inline]
    fn point_size(&self, vertex: &ClipVertex) -> f64 {
        let points = &self.state.points;
        let mut size = f64::from(*points.size);
        if let Some(attenuation) = points.attenuation {
            let [constant, linear, quadratic] = attenuation.map(f64::from);
            // The distance is along the view axis, as in Mesa's llvmpipe. Programs that were tuned on it, and
            // the piglit test suite, expect that.
            let distance = (vertex.eye.z / vertex.eye.w).abs();
            size /= (constant + linear * distance + quadratic * distance * distance).sqrt();
        }
        let [least, most] = points.size_range.map(f64::from);
        size.min(most).max(least).clamp(if points.smooth { 0.0 } else { 1.0 }, MAX_WIDTH.into())
    }
}
