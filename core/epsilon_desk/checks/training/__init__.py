"""What does this training plan cost in privacy?"""
