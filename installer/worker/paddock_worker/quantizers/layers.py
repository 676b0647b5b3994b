"""The layers that keep their precision. Rounding a router sends tokens to the wrong experts."""

# Whole parts of a name only: gate_proj is an ordinary layer.
ROUTERS = r"(.*\.)?(gate|router|shared_expert_gate)(\..*)?$"
HEAD_AND_EMBEDDINGS = r".*(lm_head|embed).*|(.*\.)?(wte|wpe)$"
OTHER_SENSES = r"(.*\.)?(visual|vision_tower|vision_model|audio_tower|multi_modal_projector)\..*"
