"""A model's roof, where it is not one gable along the street."""

from typing import Any

import numpy as np

from fireground.houses.importing.planning.layout import Layout

_LEAST_PITCH, _STEEPEST_PITCH = 0.15, 1.8
_OTHER_WAY_SHARE, _ONE_WAY_SHARE, _LEAST_ROOF_M2, _LEAST_GABLE_M2 = 0.15, 0.85, 20, 2


def roof_keys(layout: Layout) -> dict[str, Any]:
    """The plan's keys for a hip roof, or for a ridge that runs away from the street; else none."""
    top, model = layout.storeys[-1], layout.storeys[0].scan.model
    (normals, areas), heights = model.normals(), model.triangles[..., 2]
    pitch = np.hypot(*normals[:, :2].T) / np.abs(normals[:, 2]).clip(1e-6)
    overhead = (heights.mean(axis=1) > top.ceiling_m) & ~model.having("void")
    sloping = overhead & (pitch > _LEAST_PITCH) & (pitch < _STEEPEST_PITCH)
    # A face may be turned inside out, so only its axis is sure.
    sideways = sloping & (np.abs(normals[:, 0]) > np.abs(normals[:, 1]))
    if (whole := areas[sloping].sum()) < _LEAST_ROOF_M2 or not layout.plan.roof_pitch:
        return {}
    if (share := areas[sideways].sum() / whole) < _OTHER_WAY_SHARE:
        return {}
    usual = np.quantile(pitch[sloping], 0.5, weights=areas[sloping], method="inverted_cdf")
    keys = {"roof_pitch": round(min(1.0, float(usual)), 2), "roof_shape": "gable"}
    if share > _ONE_WAY_SHARE:
        return keys | {"ridge": "across"}
    # A gable's wall is upright, and reaches from the eaves nearly to the ridge.
    ridge_m = heights[sloping].max()
    tall = top.scan.steep & (heights.max(axis=1) > (top.ceiling_m + ridge_m) / 2)
    has_gables = areas[tall & overhead & (np.ptp(model.triangles, axis=1)[:, :2].max(axis=1) > 2)]
    return keys | ({} if has_gables.sum() > _LEAST_GABLE_M2 else {"roof_shape": "hip"})
