"""Is this group large enough to publish?"""
